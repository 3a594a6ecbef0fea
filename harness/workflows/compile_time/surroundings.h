#pragma once

#include "workflows/compile_time/workload.h"

namespace assay {

// Gives the user's workloads what their commands take for granted and a bare toolchain does not find:
// a C++ library, an SDK, a processor. What the user has chosen stands. Every toolchain gets the same,
// so that all of them read the same headers.
class Surroundings {
 public:
  // Code that is only timed can do without ROCm. To be executed, it gets the pinned parts of that.
  enum class Purpose : std::uint8_t { kTiming, kExecuting };

  Surroundings(const std::vector<Toolchain>& toolchains, Purpose purpose)
      : toolchains_(toolchains), purpose_(purpose) {}

  void supply(CompileWorkload& workload);

  // A sentence for each pinned SDK that it has supplied.
  Strings stand_ins() const { return {stand_ins_.begin(), stand_ins_.end()}; }

  // For a memory of the trial compiles, from one run to the next. Those that fail are quick.
  std::function<bool(const Strings& trial)> has_passed_before = [](const Strings&) { return false; };
  std::function<void(const Strings& trial)> on_pass = [](const Strings&) {};

 private:
  bool all_have(const std::string& feature) const;
  bool compiles(const std::string& text, const Strings& flags);
  std::optional<Strings> first_that_compiles(const std::string& text, const std::vector<Strings>& ways,
                                             const Strings& flags);
  Strings library(const Strings& flags);
  Strings for_opencl(const Strings& flags) const;
  Strings cuda_sdk(const Strings& flags, CompileWorkload& workload);
  Strings rocm(const Strings& flags, const Strings& trial_flags, const std::string& processor);
  Strings pinned_rocm(const Strings& flags, const Strings& trial_flags, const std::string& processor);
  Strings for_offloading(Strings flags, const std::string& language, bool has_stage,
                         CompileWorkload& workload);
  Strings as_device_assembly(const Strings& flags, bool is_cuda) const;

  const std::vector<Toolchain>& toolchains_;
  Purpose purpose_;
  TemporaryFolder scratch_;
  std::map<Strings, bool> answers_;
  std::set<std::string> stand_ins_;
};

}  // namespace assay
