#pragma once

#include "testing/project/launches.h"
#include "testing/project/unit.h"
#include "toolchain/toolchain.h"

// Checks a user's own device code: does it compile, what does it take, and does it compute the same?
namespace assay {

struct CheckOptions {
  std::vector<LaunchRecord> launches;
  bool has_whole_project = true;  // So a launch that fits no kernel is a mistake.
  int rounds = 0;
  int jobs = available_cores();
  fs::path cache;  // Empty for none.
  fs::path out;
};

struct CheckReport {
  std::vector<Results> results;  // For each toolchain.
  Strings mistakes;              // Of the call: a line for each.
  Strings remarks;               // What was compiled otherwise than the project asks: a line for each.
  std::size_t cached_units = 0;
  std::size_t drafted_kernels = 0;
  fs::path draft;  // Of their launches.
};

// The baseline, if there is one, comes first. Throws Error for a fault of the machine.
CheckReport check_units(const std::vector<DeviceUnit>& units, const std::vector<Toolchain>& toolchains,
                        const CheckOptions& options);

}  // namespace assay
