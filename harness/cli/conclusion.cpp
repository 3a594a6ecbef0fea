#include "cli/conclusion.h"

#include "analysis/compare/kernel_tables.h"
#include "analysis/history/history.h"
#include "base/error.h"
#include "base/shell.h"
#include "model/verdict.h"

namespace assay {
namespace {

void keep(const Results& results, const fs::path& folder, const HistoryChoice& history) {
  protect_input(History::locate(history.file));
  write_results(results, folder);
  // A shard is recorded when it is merged.
  if (results.options.shard.text.empty()) record(folder, history);
}

// A command line for the user to paste, which calls Assay as the user did.
std::string suggested(const Strings& arguments) {
  return shell_command(Strings{program_invocation_name} + arguments);
}

std::string next_steps(const Results& results, const fs::path& folder) {
  if (!results.options.shard.text.empty() || results.tests.empty()) return "";
  std::vector<std::pair<const char*, Strings>> steps;
  if (const auto failed = failures_of(results); !failed.empty() && !results.suite.empty()) {
    steps.emplace_back("To repeat what failed:", Strings{"run", "--rerun-failed", folder});
    steps.emplace_back("To draft a bug report:", Strings{"ticket", folder, failed.front()->name});
  }
  steps.emplace_back("To read bugs and logs:", Strings{"report", folder, "--out", folder / "report.html"});
  std::string text;
  for (const auto& [purpose, arguments] : steps)
    text += fmt::format("{} {}\n", purpose, suggested(arguments));
  return printable(text);
}

// That of an earlier benchmark or check is not to be taken for this one's. Any other results there are the
// user's.
void remove_stale_baseline(const fs::path& folder) {
  const fs::path file = folder / "baseline/results.json";
  if (fs::exists(file) && mentions(read_bytes(file), R"("session":)")) fs::remove(file);
}

int give_verdict(const std::string& line, const Strings& objections, const fs::path& folder) {
  fmt::print("{}\nResults: {}\n", line, (folder / "results.json").string());
  return objections.empty() ? kExitOk : kExitToolchainFault;
}

}  // namespace

fs::path results_folder(const std::string& given, const std::string& subject) {
  return given.empty() ? "assay-results" / folder_name_for(subject) : fs::path(given);
}

void record(const fs::path& folder, const HistoryChoice& history) {
  if (history.off) return;
  try {
    History(History::locate(history.file)).record(folder / "results.json");
  } catch (const Error& failure) {
    fmt::print(stderr, "assay: this run is not recorded: {}\n", failure.what());
  }
}

int conclude(const Results& results, const fs::path& folder, const HistoryChoice& history, Detail detail) {
  keep(results, folder, history);
  fmt::print("{}", summarize(results, detail));
  const Strings objections = objections_to(results);
  const int status = give_verdict(verdict_line(results, objections), objections, folder);
  fmt::print("{}", next_steps(results, folder));
  return status;
}

int conclude_bench(const std::vector<Results>& results, const fs::path& folder, const Policy& policy,
                   const HistoryChoice& history, const std::string& fault_of_the_call) {
  const bool is_alone = results.size() == 1;
  // Alone, it is its own baseline, so that a policy means the same as in a comparison.
  const Comparison comparison = compare(results.front(), results.back(), policy, utc_today());
  const bool shows_a_fault = !comparison.regressions().empty() || !comparison.still_failing.empty();
  const bool says_nothing = comparison.compile_time.empty() && comparison.run_time.empty() &&
                            comparison.not_timed.empty() && !shows_a_fault;
  // In the history it would count against the toolchain.
  const HistoryChoice recording{history.file, history.off || says_nothing};
  is_alone ? remove_stale_baseline(folder) : keep(results.front(), folder / "baseline", recording);
  keep(results.back(), folder, recording);
  const std::string gaps = not_covered(results.back());
  if (says_nothing) {
    const std::string causes = gaps + not_covered(results.front()) + count_outcomes(results.front());
    throw Error("nothing was measured{}: {}", is_alone ? "" : " on both toolchains", first_line(causes));
  }
  if (is_alone) {
    fmt::print("{}", summarize(results.back(), Detail::kLists));
  } else {
    fmt::print("{}{}", gaps.empty() ? "" : "Not covered\n" + printable(indent(gaps, 2)) + "\n",
               differences_as_text(comparison));
  }
  // The gap that such a fault leaves in a required target is not the toolchain's either.
  const bool is_at_fault = shows_a_fault && !comparison.objections.empty();
  if (!fault_of_the_call.empty() && !is_at_fault) throw Error("{}", fault_of_the_call);
  return give_verdict(
      is_alone ? verdict_line(results.back(), comparison.objections) : verdict_line(comparison),
      comparison.objections, folder);
}

int conclude_check(const std::vector<Results>& results, const fs::path& folder, const Policy& policy,
                   const HistoryChoice& history, const Strings& mistakes) {
  const Results& candidate = results.back();
  const bool is_alone = results.size() == 1;
  const Comparison comparison = compare(results.front(), candidate, policy, utc_today());
  is_alone ? remove_stale_baseline(folder) : keep(results.front(), folder / "baseline", history);
  keep(candidate, folder, history);
  const std::string kernels = count_kernels(candidate);
  for (const Table& table : is_alone ? std::vector<Table>{} : tables_of(comparison)) {
    if (!table.is_digest) fmt::print("{}", as_text(table));
  }
  fmt::print("{}{}", summarize(candidate, Detail::kOneScreen),
             kernels.empty() ? "" : "Kernels: " + kernels + "\n");
  std::fflush(stdout);
  for (const std::string& mistake : mistakes) fmt::print(stderr, "assay: {}\n", printable(mistake));
  const bool shows_a_fault = !comparison.regressions().empty() || !comparison.still_failing.empty();
  if (!mistakes.empty() && (!shows_a_fault || comparison.objections.empty())) {
    throw Error("no verdict, for {} above; all else is in {}", counted(mistakes.size(), "mistake"),
                (folder / "results.json").string());
  }
  return give_verdict(is_alone ? verdict_line(candidate, comparison.objections) : verdict_line(comparison),
                      comparison.objections, folder);
}

Policy policy_of(const Gate& gate) {
  Policy policy = gate.policy.empty() ? Policy{} : Policy::read(gate.policy);
  if (gate.threshold_percent) {
    for (const std::string& metric : kMeasuredMetrics)
      policy.thresholds[metric] = *gate.threshold_percent / 100;
  }
  ScopeChoice scope = gate.scope;
  if (gate.scope.targets.empty()) {
    for (const Language target : policy.scope.targets) scope.targets.push_back(name_of(target));
  }
  if (gate.scope.processors.empty())
    scope.processors.assign(policy.scope.processors.begin(), policy.scope.processors.end());
  policy.scope = scope.checked();
  return policy;
}

int deliver(const std::string& text, const std::string& file) {
  file.empty() ? fmt::print("{}", text) : write_atomically(file, text);
  return kExitOk;
}

}  // namespace assay
