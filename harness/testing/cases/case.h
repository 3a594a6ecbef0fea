#pragma once

#include "base/process.h"
#include "model/affects.h"
#include "model/test_info.h"
#include "testing/cases/script.h"

namespace assay {

struct Toolchain;

inline constexpr std::size_t kLargestCase = std::size_t{1} << 20;

// A case, a test of the kernel matrix, a library test or a conformance test: all that a plan needs to know of
// any.
struct Test : TestInfo {
  struct Risk {
    Bug bug;
    Affects affects;
    std::string cells;  // Of a conformance test, a pattern for those that it fails.
  };

  fs::path file;     // Empty if the text was generated.
  std::string text;  // Without CR and byte order mark.

  Script script;
  Limits limits{.seconds = 60, .megabytes = 4096};
  std::vector<Risk> risks;  // The bugs that are known to fail it, and where.
  std::string obstacle;     // Why it is not to be run, whatever the toolchain.
  Environment environment;
  // For %{library}. It is called only for a test that is to run, since it installs. Throws Error if it
  // cannot.
  std::function<Strings(const Toolchain&)> library_flags;
  bool is_only_in_full = false;
  bool is_moved = false;  // It is a case on another processor than its own.
};

// One file that reproduces one bug.
struct Case : Test {
  // Kernel tests, conformance cells or random programs that the bug fails too; on all the releases that have
  // it, unless others are given.
  struct Casualty {
    std::string tests;
    std::optional<Affects> affects;
    std::string cells;
  };

  Affects affects;
  std::vector<Casualty> breaks;
};

// Throws Error, with the file and the line.
Case parse_case(const fs::path& file, const std::string& text);

// The case on another processor of its back end, named like reduced/amdgpu/gfx942/FILE. Nothing unless its
// commands name just one.
std::optional<Case> moved_to(const std::string& processor, const Case& item);

// As parse_case, for a draft, which does not yet say what its bug is.
Case parse_draft(const fs::path& file, const std::string& text);

// Assay's cases, then those below each of `extra_folders`, which are laid out in any way and are
// named after their folder. Throws Error at the first malformed one.
std::vector<Case> load_corpus(const Strings& extra_folders);

}  // namespace assay
