#pragma once

#include "analysis/compare/balance.h"
#include "analysis/compare/policy.h"
#include "analysis/compare/shifts.h"
#include "model/change.h"
#include "model/results.h"

namespace assay {

// One way in which a test differs between two runs.
struct Difference {
  std::string test;
  Language target = Language::kOther;
  std::string metric;  // Or "outcome", or "coverage".
  std::string kernel;  // For a static resource.
  std::string remark;
  double before = 0;
  double after = 0;
  Change change;
  Verdict verdict = Verdict::kUnchanged;  // kSlower is "worse", whatever the metric.
  bool is_regression = false;
  std::string waived;  // The waiver's reason, if one excuses it.
  // Of an outcome:
  std::string kind;        // As a bug's, or "" if that is not known.
  std::optional<Bug> bug;  // The one that the failure shows.
  bool is_known = false;   // That bug is expected in this toolchain.
  // Of a count that has changed:
  std::vector<Shift> passes, functions;

  bool blocks() const { return is_regression && waived.empty(); }
};

// A kernel whose code differs. A hash is empty on the side that has no such code.
struct CodeChange {
  std::string test;
  Language target = Language::kOther;
  std::string kernel;
  std::string before, after;
};

struct Comparison {
  ToolchainRecord before, after;
  Scope scope;
  std::vector<Difference> newly_failing;  // A conformance test has one for each of its bugs.
  std::vector<Difference> out_of_scope;   // Those that would be newly failing, but for the policy's scope.
  std::vector<Difference> fixed;
  std::vector<Difference> no_longer_covered;
  std::vector<Difference> still_failing;  // Under --strict, known bugs too.
  std::vector<Difference> compile_time;   // Every workload, changed or not.
  std::vector<Difference> run_time;
  Strings not_timed;                  // The benchmarks of run time whose code is the same.
  std::vector<Difference> memory;     // Of the compiler. Only where it changed.
  std::vector<Difference> resources;  // Likewise.
  std::vector<CodeChange> code;
  std::size_t kernels_compared = 0;
  std::vector<fs::path> folders;  // That have the code.
  Strings refusals;               // What was not compared, and why.
  Strings waiver_problems;
  Strings objections;        // Why the new toolchain should not ship: see objections_to.
  bool fails_alone = false;  // Not all of those are regressions.
  Balance balance;

  // Waived ones too.
  std::vector<const Difference*> regressions() const;
  std::size_t inconclusive_timings() const;
};

// `today` is YYYY-MM-DD.
Comparison compare(const Results& before, const Results& after, const Policy& policy,
                   const std::string& today);

// Of new over old, by "TARGET, METRIC".
std::map<std::string, double> geometric_means(const std::vector<Difference>& measured);

}  // namespace assay
