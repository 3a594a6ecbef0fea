#pragma once

#include "model/results_json.h"
#include "toolchain/compile_job.h"
#include "workflows/compile_time/counters.h"
#include "workflows/compile_time/own_counter.h"
#include "workflows/compile_time/workload.h"

// Single measurements of one compile. A compile that failed yields no figure.
namespace assay {

struct Measurement {
  Metrics metrics;
  std::string output_hash;
  std::string failure;  // In one line, or "".
  std::string output;   // Of a failure.
  bool cut_off = false;
  bool crashed = false;
  Profile profile;
};

// Of a compile that is known to work, so that a failure is the counter's, and is thrown as Error.
struct CountRequest {
  double seconds = 0;  // What it takes natively.
  int layout = 0;
  std::string cache_key;
  fs::path cache;  // Empty for none.
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measurement, metrics, output_hash, failure, output, cut_off, crashed,
                                   profile)

class Compile {
 public:
  // `scratch` is a folder for this object alone.
  Compile(const Toolchain& toolchain, const CompileWorkload& workload, std::size_t input, fs::path scratch);

  // For a shell, to which `output` is a word already.
  std::string command_line(const std::string& output = "output.o") const;

  // compile_time (CPU), wall_time, peak_memory, size; and instructions, where hardware counts them.
  Measurement time() const;

  // instructions, anew or from the cache. Our own counter adds peak_heap and the profile.
  Measurement count(const Cachegrind& cachegrind, const CountRequest& request) const;
  Measurement count(const OwnCounter& counter, const CountRequest& request) const;

  // The stages and passes. Tracing slows a compiler down, so this is a run of its own.
  Metrics trace() const;

 private:
  CompileJob job(const Strings& extra = {}) const;
  Measurement conclude(const Attempt& attempt) const;
  std::string input_hash() const;
  Measurement count_unless_cached(
      const std::string& counter_version, const CountRequest& request,
      const std::function<Measurement(const CompileJob&, const std::string& name)>& count) const;
  std::string time_traces() const;
  bool is_llc() const { return workload_.command.front() == "%llc"; }

  const Toolchain& toolchain_;
  const CompileWorkload& workload_;
  int size_;
  fs::path input_;
  fs::path scratch_;
  fs::path output_;
};

}  // namespace assay
