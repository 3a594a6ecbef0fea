// The command qualify.

#include "analysis/compare/opening.h"
#include "analysis/compare/tables.h"
#include "analysis/report/report.h"
#include "base/process.h"
#include "cli/grammar.h"
#include "model/census.h"
#include "workflows/qualify/qualification.h"

namespace assay {
namespace {

struct QualifyCall {
  QualificationRequest request{.jobs = available_cores()};
  std::string out = "assay-results/qualification";
  Gate gate;
  HistoryChoice history;
};

// A benchmark that this machine cannot run, as for lack of a GPU, is named and not judged, unless the policy
// requires its target. Gives why it is not, or "".
std::string why_not_judged(const Stage& stage, const Policy& policy) {
  if (stage.folder.empty()) return stage.note;
  const Results results = read_results(stage.folder);
  const auto counts = [&](const TestResult& test) {
    return !test.is_benchmark() || test.outcome != Outcome::kUnsupported ||
           policy.required_targets.contains(test.target.language);
  };
  // What the baseline could do and the candidate cannot is lost coverage.
  if (std::ranges::any_of(results.tests, counts) ||
      std::ranges::any_of(read_results(stage.folder / "baseline").tests, counts))
    return "";
  return describe_gaps(results).at(0);
}

int qualify_candidate(const QualifyCall& call) {
  const Policy policy = policy_of(call.gate);
  QualificationRequest request = call.request;
  request.options.scope = policy.scope;
  request.time_threshold = policy.thresholds.at("compile_time");
  request.run_time_threshold = policy.thresholds.at("exec_time");
  request.out = call.out;
  protect_input(History::locate(call.history.file));
  const std::vector<Stage> stages = qualify(request, [](const Stage& stage) {
    fmt::print(stderr, "{}: {}\n", printable(stage.title), stage.note);
  });

  Strings folders;
  Strings unmeasured;
  for (const Stage& stage : stages) {
    if (const std::string why = why_not_judged(stage, policy); !why.empty()) {
      unmeasured.push_back(fmt::format("{} was not measured: {}", stage.title, why));
      continue;
    }
    if (fs::exists(stage.folder / "baseline/results.json")) record(stage.folder / "baseline", call.history);
    record(stage.folder, call.history);
    folders.push_back(stage.folder);
  }
  const Report report = Report::of_folders(folders);
  Decision decision = decide(report, policy);
  Comparison& comparison = decision.comparisons.front();
  Strings& untested = comparison.balance.untested;
  std::erase_if(untested, [](const std::string& phrase) { return phrase.ends_with(": not compared"); });
  untested = untested + unmeasured;
  write_atomically(request.out / "report.html", render_page(report, decision));
  write_atomically(request.out / "comparison.txt",
                   differences_as_text(comparison) + verdict_line(comparison) + "\n");
  fmt::print("\n{}{}\nComparison, with any blockers and their waivers: {}\nReport: {}\n",
             balance_as_text(comparison), verdict_line(comparison), (request.out / "comparison.txt").string(),
             (request.out / "report.html").string());
  return decision.objections.empty() ? kExitOk : kExitToolchainFault;
}

}  // namespace

void define_qualify(Grammar& grammar) {
  auto [command, call] = grammar.command(
      "qualify", "Test and time a candidate against a baseline, and write the report", qualify_candidate);
  QualificationRequest& request = call.request;
  command.add_option("--baseline", request.baseline, "The toolchain that you have now")->required();
  add_toolchain(command, request.candidate);
  add_gate(command, call.gate);
  add_filter(command, request.options.filter);
  add_case_folders(command, request.options.case_folders);
  command.add_flag("--full", request.options.full,
                   "Every variant of the kernel matrix, and every conformance cell");
  command.add_flag("--fresh", request.is_fresh, "Measure again what --out already holds");
  command.add_option("--out", call.out, "Receives the results and the report")
      ->type_name("DIR")
      ->capture_default_str();
  add_jobs(command, request.jobs);
  add_recording(command, call.history);
}

}  // namespace assay
