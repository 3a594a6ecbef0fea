#include "workflows/check/cache.h"

#include "base/error.h"
#include "base/installation.h"

namespace assay {

CheckCache::CheckCache(fs::path folder) : folder_(std::move(folder)) {
  constexpr std::chrono::days kKept(30);
  Strings tools{installation::executable()};
  std::ranges::copy(list_folder(installation::judges()), std::back_inserter(tools));
  harness_ = stamp_of(tools);
  for (const fs::path& entry : list_folder(folder_)) {
    std::error_code removed_by_another;
    const auto used = fs::last_write_time(entry, removed_by_another);
    if (!removed_by_another && used < fs::file_time_type::clock::now() - kKept)
      fs::remove(entry, removed_by_another);
  }
}

fs::path CheckCache::file_for(const Strings& key) const {
  return folder_ / hash_text(join(Strings{harness_} + key, "\n"));
}

// An entry begins with the hash of the rest, since a machine that crashes may leave it cut short.
std::optional<std::string> CheckCache::find(const Strings& key) const {
  const fs::path file = file_for(key);
  std::error_code absent;
  fs::last_write_time(file, fs::file_time_type::clock::now(), absent);
  if (absent) return std::nullopt;
  const std::string entry = read_bytes(file);
  std::string contents = entry.substr(std::min(hash_text("").size(), entry.size()));
  return entry.starts_with(hash_text(contents)) ? std::optional(std::move(contents)) : std::nullopt;
}

void CheckCache::keep(const Strings& key, std::string_view contents) const {
  write_scratch(file_for(key), hash_text(contents).append(contents));
}

std::string stamp_of(const Strings& files, fs::file_time_type since) {
  std::string stamps;
  for (const std::string& file : files) {
    std::error_code absent;
    const auto written = fs::last_write_time(file, absent);
    if (absent || written > since) return "";
    stamps += fmt::format("{} {}\n", written.time_since_epoch().count(), fs::file_size(file, absent));
  }
  return hash_text(stamps);
}

}  // namespace assay
