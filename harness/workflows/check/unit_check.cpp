#include "workflows/check/unit_check.h"

#include <ranges>

#include "base/installation.h"
#include "base/shell.h"
#include "base/statistics.h"
#include "base/stopwatch.h"
#include "model/assembly.h"
#include "model/census.h"
#include "toolchain/compile_job.h"
#include "toolchain/crashes/log.h"
#include "workflows/compile_time/counters.h"
#include "workflows/triage/matches.h"

namespace assay {
namespace {

// A known bug that breaks the user's code fails the check like any other.
void triage_crash(const DeviceUnit& unit, const Contestant& contestant, const fs::path& work,
                  TestResult& test) {
  static const std::map<std::string, Strings> programs{
      {"%clang", {"clang"}}, {"%nvcc", {"nvcc"}}, {"%sycl", {"icpx", "-fsycl"}}};
  const Build& build = contestant.build;
  const std::string& toolchain = contestant.builder.toolchain.name;
  if (const auto crash = crash_in(build.output)) {
    const std::vector<Case> cases = load_corpus({});
    const Matches matches = match_cases(*crash, cases);
    if (!matches.same.empty()) test.bug = matches.same.front()->bug;
    Strings names;
    for (const Case* item : test.bug ? matches.same : matches.similar) names.push_back(item->name);
    test.reason += names.empty() ? "; no case matches"
                                 : (test.bug ? "; it matches " : "; it only resembles ") + in_prose(names);
  }
  const Strings add{installation::executable(),
                    "add",
                    unit.file,
                    "--bug",
                    test.bug ? test.bug->report : "unreported",
                    "--toolchain",
                    toolchain,
                    "--out",
                    work.parent_path() / "cases",
                    "--"};
  test.reduce = fmt::format("(cd {} && {})", shell_word(unit.folder.string()),
                            shell_command(add + programs.at(build.command.front()) +
                                          Strings(build.command.begin() + 1, build.command.end())));
}

TestResult result_of_build(const DeviceUnit& unit, const Contestant& contestant, const fs::path& work) {
  const Build& build = contestant.build;
  TestResult test{unit, Outcome::kPass, build.reason};
  if (build.state == Build::State::kLacking) return {unit, Outcome::kUnsupported, build.reason};
  if (!contestant.command.is_optimised()) test.level = 0;
  if (!build.is_built()) {
    test.outcome = Outcome::kFail;
    test.output = build.output;
    test.symptom =
        build.state == Build::State::kInvalid ? "invalid-output" : kind_of_failed_compile(build.output);
    test.reproduce = fmt::format("(set -e; work=$(mktemp -d); PATH={}:\"$PATH\"\n {})",
                                 shell_word(installation::judges().string()),
                                 replace_all(build.command_line, "\n", "\n "));
    if (build.state == Build::State::kBrokeDown) triage_crash(unit, contestant, work, test);
    return test;
  }
  test.metrics = as_metrics(build.facts.resources);
  test.metrics.insert(build.costs.begin(), build.costs.end());
  if (build.is_cached) test.metrics["cached"] = 1;
  test.code = keep_code(build.facts.code, work / kCodeFolder);
  for (const auto& [name, symbol] : build.facts.symbols)
    test.kernels.push_back({name, symbol, KernelRecord::kNotExecuted, build.why_not_executable});
  return test;
}

// An ordinary error says nothing against a toolchain unless the other one accepts the same source.
void set_aside_if_broken(const UnitCheck& check, UnitReport& report) {
  const auto is_in = [](Build::State state) {
    return [state](const Contestant& contestant) { return contestant.build.state == state; };
  };
  const auto rejected = std::ranges::find_if(check.contestants, is_in(Build::State::kRejected));
  if (rejected == check.contestants.end() ||
      std::ranges::any_of(check.contestants, is_in(Build::State::kBuilt)))
    return;
  report.mistakes[check.unit.source_name + " does not compile"] = rejected->build.reason;
  for (std::size_t side = 0; side < report.tests.size(); ++side) {
    if (!is_in(Build::State::kRejected)(check.contestants[side])) continue;
    TestResult& test = report.tests[side];
    std::tie(test.outcome, test.reason, test.symptom) =
        std::tuple(Outcome::kUnsupported, "it does not compile", "");
  }
}

// The sides take turns to go first, as in the benchmark, since the second finds warmer caches.
void time_further_rounds(const UnitCheck& check, UnitReport& report) {
  const std::size_t sides = check.contestants.size();
  for (int round = 0; round < check.rounds; ++round) {
    for (std::size_t turn = 0; turn < sides; ++turn) {
      const std::size_t side = (turn + round) % sides;
      const Contestant& contestant = check.contestants[side];
      if (!contestant.build.is_built()) continue;
      for (const auto& [name, value] :
           contestant.builder.time_again(contestant.build, contestant.command, contestant.scratch / "timed"))
        report.tests[side].samples[name].push_back(value);
    }
  }
  for (TestResult& test : report.tests) {
    for (const auto& [name, samples] : test.samples) test.metrics[name] = median(samples);
    if (test.samples.contains("instructions")) test.counter = kHardwareCounters;
    test.metrics.erase("cached");
  }
}

// Of a kernel's launches the gravest ruling stands: a difference, then one that says nothing.
void enter_ruling(const Ruling& ruling, const std::string& kernel, TestResult& test) {
  const auto record = std::ranges::find(test.kernels, kernel, &KernelRecord::name);
  if (record == test.kernels.end() || record->values == KernelRecord::kDiffers) return;
  const bool has_gap = record->values == KernelRecord::kNotExecuted && !record->detail.empty();
  if (has_gap && ruling.values != KernelRecord::kDiffers) return;
  std::tie(record->values, record->detail) = std::pair(ruling.values, ruling.detail);
  if (ruling.values != KernelRecord::kDiffers) return;
  test.output += fmt::format("{}: {}\n", kernel, ruling.detail);
  if (test.failed()) return;
  std::tie(test.outcome, test.symptom, test.reproduce) =
      std::tuple(Outcome::kFail, "wrong-code", ruling.reproduce);
  test.reason = fmt::format("{}: {}", kernel, ruling.detail);
}

// For the kernels that have no reason yet.
void explain_unexecuted(TestResult& test, const std::function<std::string(const std::string&)>& reason_for) {
  for (KernelRecord& kernel : test.kernels) {
    if (kernel.values == KernelRecord::kNotExecuted && kernel.detail.empty())
      kernel.detail = reason_for(kernel.name);
  }
}

void execute_launches(UnitCheck& check, UnitReport& report) {
  Contestant& candidate = check.contestants.back();
  Contestant* baseline = check.contestants.size() > 1 ? &check.contestants.front() : nullptr;
  Referee referee(check.unit, candidate, baseline, check.cache, check.work / "modules");
  const ModuleInterface module = ModuleInterface::of(read_bytes(candidate.build.module));
  std::map<std::string, std::string> names;
  for (const auto& [name, symbol] : candidate.build.facts.symbols) names[symbol] = name;
  const Strings symbols(std::views::keys(names).begin(), std::views::keys(names).end());
  std::set<std::string> launched;
  std::map<std::string, std::string> skipped;
  for (std::size_t index = 0; index < check.launches.size(); ++index) {
    const LaunchRecord& launch = check.launches[index];
    for (const std::string& symbol : launch.kernels_among(symbols, check.unit.file)) {
      report.launches_used.insert(index);
      launched.insert(symbol);
      if (!candidate.build.why_not_executable.empty()) continue;
      if (!launch.skip.empty()) {
        skipped[names[symbol]] = "skipped: " + launch.skip;
        continue;
      }
      const auto [own, old] = referee.rule(names[symbol], launch);
      enter_ruling(own, names[symbol], report.tests.back());
      if (baseline != nullptr) enter_ruling(old, names[symbol], report.tests.front());
      if (own.is_the_launchs_fault) report.mistakes[launch.place + ": " + names[symbol]] = own.detail;
    }
  }
  for (TestResult& test : report.tests)
    explain_unexecuted(test, [&](const std::string& name) { return skipped[name]; });
  for (const auto& [symbol, name] : names) {
    if (!launched.contains(symbol) && candidate.build.why_not_executable.empty())
      report.drafts[name] = draft_launch(symbol, module.kernels.at(symbol), check.unit.source_name);
  }
}

void sum_up_execution(const Contestant& contestant, TestResult& test) {
  if (!contestant.build.is_built()) return;
  Execution& execution = test.execution;
  std::set<std::string> reasons;
  explain_unexecuted(test, [](const std::string&) { return "no launch"; });
  for (const KernelRecord& kernel : test.kernels) {
    ++execution.checks_in_all;
    if (kernel.values != KernelRecord::kNotExecuted) ++execution.checks_run;
    if (kernel.values == KernelRecord::kNotExecuted) reasons.insert(kernel.detail);
  }
  if (execution.checks_run > 0)
    std::tie(execution.device, execution.is_simulated) =
        std::pair(simulator_for(contestant.build.module), true);
  if (reasons.empty()) return;
  execution.shortfall = reasons == std::set<std::string>{"no launch"} ? "for lack of a launch"
                        : contestant.build.why_not_executable.empty()
                            ? "for the reason that is listed with each kernel"
                            : contestant.build.why_not_executable;
}

}  // namespace

UnitReport UnitCheck::conduct() {
  UnitReport report;
  for (Contestant& contestant : contestants) {
    const Stopwatch stopwatch;
    contestant.build = contestant.builder.build(unit, contestant.command, contestant.scratch);
    report.tests.push_back(result_of_build(unit, contestant, work));
    report.tests.back().elapsed = stopwatch.seconds();
    report.dropped = report.dropped + contestant.build.dropped;
    report.is_cached = report.is_cached && contestant.build.is_cached && rounds == 0;
  }
  set_aside_if_broken(*this, report);
  if (rounds > 0) time_further_rounds(*this, report);
  if (contestants.back().build.is_built()) {
    execute_launches(*this, report);
  } else {
    explain_unexecuted(report.tests.front(),
                       [](const std::string&) { return "the other toolchain gave no module"; });
  }
  for (std::size_t side = 0; side < contestants.size(); ++side)
    sum_up_execution(contestants[side], report.tests[side]);
  return report;
}

}  // namespace assay
