#pragma once

#include <string>

#include "cases/affects.h"
#include "cases/bug.h"
#include "cases/script.h"
#include "process/process.h"
#include "support/files.h"

namespace assay {

inline constexpr Limits kDefaultLimits{.seconds = 60, .megabytes = 4096};

// One file that reproduces one bug.
struct Case {
  std::string name;  // Its path in the suite.
  fs::path file;
  Strings labels;
  Bug bug;
  Affects affects;
  Script script;
  Limits limits = kDefaultLimits;
};

// Throws Error, with the file and the line.
Case parse_case(const fs::path& file, const std::string& text);

}  // namespace assay
