#pragma once

#include <optional>

#include "base/files.h"
#include "base/text.h"

namespace assay {

// What earlier checks worked out, by keys that say all that it depends on. An entry is one file that is
// written whole, so checks may share the folder with no lock.
class CheckCache {
 public:
  // Removes the entries that no check has used for a month.
  explicit CheckCache(fs::path folder);

  std::optional<std::string> find(const Strings& key) const;
  void keep(const Strings& key, std::string_view contents) const;

 private:
  fs::path file_for(const Strings& key) const;

  fs::path folder_;
  std::string harness_;  // What another build of Assay has kept is not found.
};

// Changes when any of the files does, as make would tell. "" if one is missing, or was written after `since`.
std::string stamp_of(const Strings& files, fs::file_time_type since = fs::file_time_type::max());

}  // namespace assay
