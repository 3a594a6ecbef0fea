#include "loader.h"

#include <fcntl.h>
#include <linux/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "memory.h"
#include "paths.h"
#include "settings.h"

namespace assay::counter {
namespace {

// As much as the kernel reads, and a zero.
using Opening = std::array<char, 257>;

Opening opening_of(const char* real) {
  Opening opening{};
  const std::int64_t file = kernel(SYS_open, real, O_RDONLY);
  kernel(SYS_read, file, opening.data(), opening.size() - 1);
  kernel(SYS_close, file);
  return opening;
}

bool is_script(const Opening& opening) { return opening[0] == '#' && opening[1] == '!'; }

// Cuts the first line into the interpreter and its one argument, which may be empty.
std::array<const char*, 2> split_first_line(Opening& opening) {
  const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t'; };
  char* end =
      std::find_if(opening.begin(), opening.end(), [](char letter) { return letter == '\n' || letter == 0; });
  while (is_blank(end[-1])) --end;
  char* interpreter = std::find_if_not(opening.begin() + 2, end, is_blank);
  char* gap = std::find_if(interpreter, end, is_blank);
  const char* argument = std::find_if_not(gap, end, is_blank);
  *gap = *end = 0;
  return {interpreter, argument};
}

struct Loaded {
  Address bias = 0, entry = 0, headers = 0, header_count = 0;
  const char* interpreter = nullptr;
};

void map_segment(const Elf64_Phdr& segment, Address bias, std::int64_t file) {
  const Address start = (bias + segment.p_vaddr) & ~(kPage - 1);
  const Address data_end = bias + segment.p_vaddr + segment.p_filesz;
  const Address end = round_up_to_page(bias + segment.p_vaddr + segment.p_memsz);
  const int protection = PROT_READ | ((segment.p_flags & PF_W) != 0 ? PROT_WRITE : 0) |
                         ((segment.p_flags & PF_X) != 0 ? PROT_EXEC : 0);
  if (data_end > start && kernel(SYS_mmap, start, data_end - start, protection, MAP_PRIVATE | MAP_FIXED, file,
                                 segment.p_offset & ~(kPage - 1)) < 0)
    give_up("it cannot map ", path_of_descriptor(file).view());
  if (segment.p_memsz == segment.p_filesz) return;
  std::fill(at<char>(data_end), at<char>(round_up_to_page(data_end)), 0);
  if (end > round_up_to_page(data_end)) reserve(round_up_to_page(data_end), end - round_up_to_page(data_end));
}

Loaded map_elf(const char* path, bool is_the_program) {
  const std::int64_t file = kernel(SYS_open, real_path(path).c_str(), O_RDONLY);
  Elf64_Ehdr elf{};
  std::array<Elf64_Phdr, 64> room{};
  kernel(SYS_pread64, file, &elf, sizeof elf, 0);
  if (elf.e_machine != EM_X86_64 || elf.e_ident[EI_CLASS] != ELFCLASS64 || elf.e_phnum > room.size())
    give_up("this is no program for x86-64: ", path);
  kernel(SYS_pread64, file, room.data(), sizeof room, elf.e_phoff);
  const std::span segments(room.data(), elf.e_phnum);
  Address low = ~Address{0};
  Address high = 0;
  for (const Elf64_Phdr& segment : segments) {
    if (segment.p_type != PT_LOAD) continue;
    low = std::min(low, segment.p_vaddr & ~(kPage - 1));
    high = std::max(high, segment.p_vaddr + segment.p_memsz);
  }
  const Address bias = place_image(elf.e_type == ET_EXEC ? low : 0, high - low, file) - low;
  Loaded loaded{bias, bias + elf.e_entry, bias + low + elf.e_phoff, elf.e_phnum};
  for (const Elf64_Phdr& segment : segments) {
    if (segment.p_type == PT_LOAD) map_segment(segment, bias, file);
    if (segment.p_type == PT_PHDR) loaded.headers = bias + segment.p_vaddr;
    if (segment.p_type == PT_INTERP) loaded.interpreter = at<const char>(bias + segment.p_vaddr);
  }
  if (is_the_program) set_own_path(path_of_descriptor(file).view());
  kernel(SYS_close, file);
  return loaded;
}

// The stack pointer is the same whatever the arguments and the environment are, and so is each string's
// alignment.
class InitialStack {
 public:
  InitialStack() { reserve(kStackTop - kSize, kSize); }

  void push(std::uint64_t word) { *at<std::uint64_t>((words_ += 8) - 8) = word; }
  Address place(std::string_view text) {
    const Address start = strings_;
    for (const char letter : text) *at<char>(strings_++) = letter;
    strings_ = (strings_ + 64) & ~Address{63};
    return start;
  }
  void push_each(std::span<const char*> texts) {
    for (const char* text : texts) push(place(text));
  }

  const Address pointer = kStackTop - (2 * kRoom) - (settings.layout * 53 * 16);

 private:
  static constexpr Address kSize = 1 << 30;
  static constexpr Address kRoom = 64 << 20;
  Address words_ = pointer;
  Address strings_ = kStackTop - kRoom;
};

void push_auxiliary(InitialStack& stack, const Elf64_auxv_t* own, const Loaded& program, Address linker,
                    const char* path) {
  for (; own->a_type != AT_NULL; ++own) {
    // Without the kernel's library, the time is asked for by a system call, whose cost does not vary.
    if (own->a_type == AT_SYSINFO_EHDR) continue;
    stack.push(own->a_type);
    switch (own->a_type) {
      case AT_PHDR:
        stack.push(program.headers);
        break;
      case AT_PHNUM:
        stack.push(program.header_count);
        break;
      case AT_ENTRY:
        stack.push(program.entry);
        break;
      case AT_BASE:
        stack.push(linker);
        break;
      case AT_EXECFN:
        stack.push(stack.place(path));
        break;
      case AT_PLATFORM:
        stack.push(stack.place(at<const char>(own->a_un.a_val)));
        break;
      default:
        stack.push(own->a_un.a_val);
    }
  }
}

}  // namespace

std::int64_t check_program(const char* real) {
  struct stat status{};
  if (const std::int64_t error = kernel(SYS_access, real, X_OK); error < 0) return error;
  if (kernel(SYS_stat, real, &status) < 0 || !S_ISREG(status.st_mode)) return -EACCES;
  const Opening opening = opening_of(real);
  return is_script(opening) || std::string_view(opening.data(), SELFMAG) == ELFMAG ? 0 : -ENOEXEC;
}

Start load(const char* path, std::span<const char*> arguments, std::span<const char*> environment,
           const Elf64_auxv_t* auxiliary) {
  // Each script puts its interpreter, and perhaps an argument, before its own path.
  std::array<Opening, 5> scripts{};
  std::array<const char*, 1 + (2 * scripts.size())> room{};
  const char** first = room.end();
  const char* program_path = *--first = path;
  for (Opening& opening : scripts) {
    if (!is_script(opening = opening_of(real_path(program_path).c_str()))) break;
    const auto [interpreter, argument] = split_first_line(opening);
    if (*argument != 0) *--first = argument;
    program_path = *--first = interpreter;
  }
  const std::span<const char*> leading(first, room.end());
  if (leading.size() == 1 && !arguments.empty()) *first = arguments.front();
  arguments = arguments.last(arguments.empty() ? 0 : arguments.size() - 1);

  const Loaded program = map_elf(program_path, /*is_the_program=*/true);
  const Loaded linker =
      program.interpreter == nullptr ? Loaded{.entry = program.entry} : map_elf(program.interpreter, false);
  InitialStack stack;
  stack.push(leading.size() + arguments.size());
  stack.push_each(leading);
  stack.push_each(arguments);
  stack.push(0);
  stack.push_each(environment);
  stack.push(0);
  push_auxiliary(stack, auxiliary, program, linker.bias, path);
  return {linker.entry, stack.pointer};
}

}  // namespace assay::counter
