#pragma once

#include "model/scope.h"
#include "testing/cases/case.h"

// Small kernels over the libraries that real projects build on. docs/libraries.md describes their files.
namespace assay {

// A file of libraries/LIBRARY/.
struct LibrarySource {
  std::string name;  // "libraries/cub/block-scan".
  fs::path file;
  Strings needs;  // Features.
  std::string launch;
  std::string why_not_executed;  // If it has no launch.
  std::string package, include;

  // Installs the packages that they name. Throws Error if one cannot be had, or if a C++ library cannot.
  Strings flags_for(const std::vector<Toolchain>& toolchains, const std::string& processor) const;
};

// Throws Error at the first that is malformed.
std::vector<LibrarySource> library_sources();

// Each source by each recipe of suites/libraries/ that is for its suffix.
std::vector<Test> load_library_tests(const Scope& scope);

}  // namespace assay
