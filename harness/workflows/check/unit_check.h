#pragma once

#include "workflows/check/referee.h"

namespace assay {

// What came of one unit.
struct UnitReport {
  std::vector<TestResult> tests;  // For each toolchain.
  std::map<std::string, std::string>
      mistakes;     // Of the call, by what they are in. Its other processors share those.
  Strings dropped;  // Flags that some toolchain was not given.
  std::set<std::size_t> launches_used;
  std::map<std::string, std::string> drafts;  // For the kernels that have no launch, by name.
  bool is_cached = true;
};

struct UnitCheck {
  const DeviceUnit& unit;
  std::vector<Contestant> contestants;  // The baseline, if there is one, comes first.
  const std::vector<LaunchRecord>& launches;
  const CheckCache& cache;
  fs::path work;   // Of the results.
  int rounds = 0;  // Of timing, beyond the build itself.

  UnitReport conduct();
};

}  // namespace assay
