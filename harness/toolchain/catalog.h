#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.h"
#include "support/text.h"

namespace assay {

// An environment of conda-forge packages in the user's cache.
struct Release {
  std::string name;
  Strings packages;
  bool opt_in = false;

  std::optional<fs::path> installed_prefix() const;

  // Installs it unless it is there, with progress on standard error.
  fs::path install() const;
};

fs::path cache_folder();

struct Catalog {
  std::string default_name;
  std::vector<Release> releases;

  static Catalog load();

  const Release* find(std::string_view name) const;

  // The same, but throws Error for an unknown name.
  const Release& at(std::string_view name) const;
};

}  // namespace assay
