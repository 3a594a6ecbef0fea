#pragma once

#include <optional>

#include "model/results.h"

namespace assay {

struct Count {
  double instructions = 0;
  double peak_heap = 0;  // Of the process that had the most.
  Profile profile;
};

// Adds up the files that assay-count has written for one command, but for those of `other_programs`.
// Throws Error if one is cut short.
Count read_count(const std::vector<fs::path>& records, const std::vector<fs::path>& other_programs);

}  // namespace assay
