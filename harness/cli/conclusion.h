#pragma once

#include "analysis/compare/policy.h"
#include "model/summary.h"

// How the commands that produce results end.
namespace assay {

struct HistoryChoice {
  std::string file;
  bool off = false;
};

// --target and --arch, as they were typed.
struct ScopeChoice {
  Strings targets, processors;

  Scope checked() const { return Scope::of(targets, processors); }
};

// What counts as a regression.
struct Gate {
  std::string policy;
  std::optional<double> threshold_percent;
  ScopeChoice scope;  // Each list takes the place of the policy's.
};

// `given`, or else a folder of its own for `subject`, so that one run does not replace another's.
fs::path results_folder(const std::string& given, const std::string& subject);

// Writes results.json, records it, prints the summary, and gives the exit status.
int conclude(const Results& results, const fs::path& folder, const HistoryChoice& history, Detail detail);

// A history that cannot take it is only mentioned: the results are safe, and can be imported later.
void record(const fs::path& folder, const HistoryChoice& history);

// The same for one toolchain's benchmarks. With a baseline before it, that goes to the subfolder
// baseline, and the comparison takes the summary's place. If the call kept something from being measured,
// a fault that the rest shows in the toolchain stands, but otherwise there is no verdict: that throws Error.
int conclude_bench(const std::vector<Results>& results, const fs::path& folder, const Policy& policy,
                   const HistoryChoice& history, const std::string& fault_of_the_call = "");

// The same for a user's own project. Each of `mistakes` is printed, and is such a fault of the call.
int conclude_check(const std::vector<Results>& results, const fs::path& folder, const Policy& policy,
                   const HistoryChoice& history, const Strings& mistakes);

Policy policy_of(const Gate& gate);

// To the file, or if none is named to standard output. Gives kExitOk.
int deliver(const std::string& text, const std::string& file);

}  // namespace assay
