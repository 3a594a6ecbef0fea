#pragma once

#include "workflows/bundle/bundle.h"
#include "workflows/runtime/timing.h"

namespace assay {

inline const std::map<std::string, std::string> kRateUnits{
    {"gflops", "GFLOP/s"}, {"gb_per_second", "GB/s"}, {"events_per_second", "events/s"}};

// One toolchain's side of the benchmark: its modules, and the figures that have been gathered for them.
class RuntimeBench {
 public:
  // `launcher` goes before the command for a SYCL module: see %sycl-env.
  RuntimeBench(Bundle bundle, Strings sycl_launcher, std::string device);

  const Bundle& bundle() const { return bundle_; }

  // In a process of its own. It may be called again for a module, and then adds to its samples.
  void time_module(const std::string& test_name, int repetitions);

  // Times the module of each side in one process, without the contests whose code is the same. False if that
  // cannot be done or goes wrong, and then nothing is recorded: only timing them apart says who is at fault.
  bool time_beside(RuntimeBench& baseline, const std::string& test_name, int repetitions, double threshold);

  // With a test named like bench/runtime/fft/cpu-O3/fft_rows_100_f32 for each contest.
  Results results() const;

 private:
  const TestResult* built_for(const std::string& test_name) const;
  // The outcome of the process, and its times if it passed.
  std::pair<TestResult, std::vector<ContestTimes>> run_timing(const TestResult& built,
                                                              const TimingRequest& request) const;
  TestResult& entry(const std::string& name, const TestResult& built);
  void gather(const TestResult& built, const ContestTimes& times, std::size_t module);

  Bundle bundle_;
  Strings sycl_launcher_;
  std::string device_;
  std::string started_;
  std::vector<TestResult> tests_;
};

// Rates, and each kernel's as a ratio of its peers'.
std::string runtime_table(const Results& results);

inline constexpr int kUsualRepetitions = 9;

bool has_timed_kernels(const std::string& filter, const Scope& scope);

// Compiles the kernels that are worth timing, and that `filter` selects, into `folder`.
RuntimeBench prepare_bench(const std::string& toolchain_name, const std::string& filter, const Scope& scope,
                           const std::string& device, const fs::path& folder);

// Gives the results of each. `threshold` is the slowdown that a comparison of the two tolerates.
std::vector<Results> time_in_turns(std::vector<RuntimeBench>& benches, const std::string& filter,
                                   const Scope& scope, int repetitions, double threshold);

}  // namespace assay
