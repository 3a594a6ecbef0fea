#pragma once

#include "base/files.h"
#include "base/text.h"
#include "model/version.h"

namespace assay {

// An environment of conda-forge packages in the user's cache.
struct Release {
  std::string name;
  Strings packages;
  bool opt_in = false;

  // What its name says: "llvm-spirv" and "15.0.0".
  std::string product() const { return name.substr(0, name.rfind('-')); }
  std::string version() const { return name.substr(name.rfind('-') + 1); }
  Products named_products() const;

  std::optional<fs::path> installed_prefix() const;

  // Installs it unless it is there, with progress on standard error.
  fs::path install() const;

  // These are for one that is installed. Releases share some files, which count for each.
  double bytes_on_disk() const;
  void remove() const;
};

fs::path cache_folder();

// Which releases a command goes through: those named, or else all that need no consent to a licence.
struct ReleaseChoice {
  Strings names;
  bool all = false;

  bool includes(const Release& release) const;
};

struct Catalog {
  std::string default_name;
  std::vector<Release> releases;
  std::vector<Release> packages;  // See packages.h.

  // Throws Error if `choice` names a release that it lacks.
  static Catalog load(const ReleaseChoice& choice = {});

  const Release* find(std::string_view name) const;

  // The same, but throws Error for an unknown name.
  const Release& at(std::string_view name) const;
};

}  // namespace assay
