#pragma once

#include "model/results.h"

// All that is measured to qualify a candidate against a baseline: the suite on each, and both benchmarks.
// Each stage has a result directory, and is skipped if that holds what it would write.
namespace assay {

struct QualificationRequest {
  std::string baseline, candidate;
  RunOptions options;
  double time_threshold = 0, run_time_threshold = 0;
  bool is_fresh = false;  // Nothing is reused.
  int jobs = 1;
  fs::path out;
};

struct Stage {
  std::string title;
  fs::path folder;   // Empty if it has no test to run.
  std::string note;  // "reused", how long it took, or why it has nothing.
};

// The suite's two stages come first. `on_stage` sees each as it ends.
std::vector<Stage> qualify(const QualificationRequest& request,
                           const std::function<void(const Stage&)>& on_stage);

}  // namespace assay
