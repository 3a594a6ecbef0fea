#include "paths.h"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>

#include "settings.h"

namespace assay::counter {
namespace {

Text own_path;

// `from` is 0 for the alias of a pair, and 1 for its path.
Text with_other_folder(std::string_view path, std::size_t from) {
  Text result;
  for (std::size_t pair = 0; pair + 1 < settings.aliases.size(); pair += 2) {
    const std::string_view folder = settings.aliases[pair + from];
    if (!path.starts_with(folder) || (path.size() > folder.size() && path[folder.size()] != '/')) continue;
    path.remove_prefix(folder.size());
    result << settings.aliases[pair + 1 - from];
    break;
  }
  return result << path;
}

// A bit for each argument that is a path.
unsigned paths_among_arguments(std::uint64_t number) {
  constexpr std::uint64_t kFaccessat2 = 439, kStatx = 332, kRenameat2 = 316;  // Older headers lack them.
  constexpr std::array<std::uint64_t, 19> kFirst{
      SYS_open,  SYS_stat,  SYS_lstat,  SYS_access, SYS_chdir,   SYS_mkdir,    SYS_rmdir,
      SYS_creat, SYS_chmod, SYS_unlink, SYS_statfs, SYS_chown,   SYS_truncate, SYS_readlink,
      SYS_utime, SYS_mknod, SYS_utimes, SYS_lchown, SYS_getxattr};
  constexpr std::array<std::uint64_t, 12> kSecond{SYS_openat,   SYS_newfstatat, SYS_faccessat, SYS_mkdirat,
                                                  SYS_unlinkat, SYS_readlinkat, SYS_fchmodat,  SYS_fchownat,
                                                  SYS_mknodat,  SYS_utimensat,  kFaccessat2,   kStatx};
  if (std::ranges::count(kFirst, number) > 0) return 0b1;
  if (std::ranges::count(kSecond, number) > 0) return 0b10;
  if (number == SYS_rename || number == SYS_link || number == SYS_symlink) return 0b11;
  if (number == SYS_renameat || number == SYS_linkat || number == kRenameat2) return 0b1010;
  return number == SYS_symlinkat ? 0b101 : 0;
}

std::int64_t hand_over(std::string_view text, Address buffer, std::size_t room) {
  const std::size_t size = std::min(text.size(), room);
  for (std::size_t index = 0; index < size; ++index) at<char>(buffer)[index] = text[index];
  return static_cast<std::int64_t>(size);
}

std::int64_t read_link(std::uint64_t folder, const char* link, Address buffer, std::size_t room) {
  if (without_proc_link(link) != link) return hand_over(own_path.view(), buffer, room);
  std::array<char, kLongestPath> real{};
  const std::int64_t size = kernel(SYS_readlinkat, folder, link, real.data(), real.size() - 1);
  return size < 0 ? size : hand_over(seen_path(real.data()).view(), buffer, room);
}

std::int64_t read_current_folder(Address buffer, std::size_t room) {
  std::array<char, kLongestPath> real{};
  if (const std::int64_t size = kernel(SYS_getcwd, real.data(), real.size()); size < 0) return size;
  const Text seen = seen_path(real.data());
  const std::string_view with_zero(seen.c_str(), seen.view().size() + 1);
  return with_zero.size() > room ? -ERANGE : hand_over(with_zero, buffer, room);
}

}  // namespace

Text real_path(std::string_view seen) { return with_other_folder(seen, 0); }
Text seen_path(std::string_view real) { return with_other_folder(real, 1); }

Text path_of_descriptor(std::int64_t file) {
  std::array<char, kLongestPath> path{};
  kernel(SYS_readlink, (Text() << "/proc/self/fd/" << file).c_str(), path.data(), path.size() - 1);
  return Text() << path.data();
}

void set_own_path(std::string_view real) { own_path = seen_path(real); }

const char* without_proc_link(const char* path) {
  const std::string_view name = path;
  if (!name.starts_with("/proc/")) return path;
  const bool is_own =
      name == "/proc/self/exe" || name == (Text() << "/proc/" << kernel(SYS_getpid) << "/exe").view();
  return is_own ? own_path.c_str() : path;
}

std::int64_t call_with_real_paths(std::uint64_t number, std::array<std::uint64_t, 6> arguments) {
  if (number == SYS_getcwd) return read_current_folder(arguments[0], arguments[1]);
  const unsigned paths = paths_among_arguments(number);
  if (paths == 0) return call_kernel(number, arguments);
  std::array<Text, 2> real;
  Text* unused = real.data();
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if ((paths >> index & 1) == 0 || arguments[index] == 0) continue;
    const char* seen = at<const char>(arguments[index]);
    *unused = real_path(number == SYS_readlink || number == SYS_readlinkat ? seen : without_proc_link(seen));
    arguments[index] = address_of(unused++->c_str());
  }
  if (number == SYS_readlink) return read_link(AT_FDCWD, real[0].c_str(), arguments[1], arguments[2]);
  if (number == SYS_readlinkat) return read_link(arguments[0], real[0].c_str(), arguments[2], arguments[3]);
  return call_kernel(number, arguments);
}

}  // namespace assay::counter
