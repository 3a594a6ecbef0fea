#pragma once

#include "model/change.h"
#include "model/results.h"
#include "workflows/compile_time/workload.h"

namespace assay {

struct SessionOptions {
  bool quick = false;  // Times only: no instructions are counted.
  // What further rounds of timing may bring a quick run to, for the workloads that are undecided.
  double budget_seconds = 150;
  double time_threshold = 0.05;
  double count_threshold = 0.005;
  fs::path cache;  // Empty for none.
  int jobs = available_cores();
  fs::path work;
  std::string counter;  // One of kCounterChoices, or "" for the fastest that works.
};

inline const Strings kCounterChoices{"hardware", kOwnCounter, "cachegrind"};

// A folder of the cache.
inline constexpr const char* kCountCache = "instruction-counts";

struct CompileTimes {
  std::vector<Results> results;   // For each toolchain. Their tests are named bench/compile/WORKLOAD.
  std::string fault_of_the_call;  // Why some workloads could not compile, in one line; or "".
};

// Measures the workloads on one toolchain, or on two with their runs interleaved. Throws Error if
// a counter fails, or if the call leaves nothing to measure.
CompileTimes measure_compile_time(std::vector<Toolchain> toolchains, std::vector<CompileWorkload> workloads,
                                  const SessionOptions& options);

}  // namespace assay
