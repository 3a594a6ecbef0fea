#include "analysis/compare/balance.h"

#include <cmath>

#include "analysis/compare/blockers.h"
#include "model/census.h"

namespace assay {
namespace {

using Names = std::set<std::string>;
using NamesByKind = std::map<std::string, Names>;

// How many wrong-code bugs, other bugs and slowdowns. Such arrays compare by the gravest that differs.
using Weight = std::array<std::size_t, 3>;

struct Side {
  Strings phrases;
  Weight weight{};

  // `words` has a place for the count and one for the names.
  void add_bugs(const std::string& kind, const Names& names, const char* words, const char* adjective = "") {
    constexpr std::size_t kNamed = 3;
    if (names.empty()) return;
    Strings named(names.begin(), names.end());
    if (named.size() > kNamed) named = {named[0], named[1], fmt::format("{} more", named.size() - 2)};
    phrases.push_back(
        fmt::format(fmt::runtime(words), count_of_kind(names.size(), kind, adjective), in_prose(named)));
    weight.at(kind == "wrong-code" ? 0 : 1) += names.size();
  }

  void add_costs(const std::vector<Difference>& measured, Verdict verdict, const char* noun,
                 const char* what) {
    std::vector<Difference> moved = measured;
    std::erase_if(moved, [&](const Difference& difference) { return difference.verdict != verdict; });
    if (moved.empty()) return;
    const Difference most = std::ranges::max(
        moved, {}, [](const Difference& difference) { return std::fabs(std::log(difference.change.ratio)); });
    const bool is_memory = most.metric == "peak_memory";
    const char* size = verdict == Verdict::kSlower ? "needing more memory" : "needing less memory";
    const char* unit = is_memory ? "" : most.metric == "instructions" ? " in instructions" : " in time";
    phrases.push_back(fmt::format("{} {} {} ({}{:+.1f}%{})", counted(moved.size(), noun),
                                  is_memory ? size : name_of(verdict), what,
                                  moved.size() > 1 ? "at most " : "", 100 * (most.change.ratio - 1), unit));
    weight[2] += moved.size();
  }

  void add_kernels(const std::vector<Difference>& resources, bool (*counts)(const Difference&),
                   const char* what) {
    Names kernels;
    for (const Difference& difference : resources) {
      if (counts(difference)) kernels.insert(difference.test + " " + difference.kernel);
    }
    if (!kernels.empty()) phrases.push_back(counted(kernels.size(), "kernel") + " " + what);
    weight[2] += kernels.size();
  }
};

// Only a test that showed the bug can show that it is gone.
NamesByKind bugs_gone(const Results& before, const Results& after) {
  std::map<std::string, const TestResult*> now;
  for (const TestResult& test : after.tests) now[test.name] = &test;
  Census remaining = census_of(after);
  NamesByKind gone;
  for (const TestResult& test : before.tests) {
    const TestResult* again = now[test.name];
    if (again == nullptr || (!again->passed() && again->cells.empty())) continue;
    for (const Bug& bug : test.known_bugs()) {
      if (bug.id != kUntraced && !remaining.bugs[bug.kind].contains(bug.id)) gone[bug.kind].insert(bug.id);
    }
  }
  return gone;
}

Side gains_of(const Results& before, const Results& after, const Comparison& comparison) {
  NamesByKind gone = bugs_gone(before, after);
  NamesByKind mended;
  for (const Difference& fix : comparison.fixed) {
    if (!fix.is_known) mended[fix.kind].insert(fix.test);
  }
  Side side;
  for (const std::string& kind : kKinds + Strings{""}) {
    side.add_bugs(kind, gone[kind], "{} fixed: {}");
    side.add_bugs(kind, mended[kind], "{} gone: {}", "unexpected");
  }
  side.add_costs(comparison.compile_time, Verdict::kFaster, "workload", "to compile");
  side.add_costs(comparison.memory, Verdict::kFaster, "workload", "to compile");
  side.add_costs(comparison.run_time, Verdict::kFaster, "kernel", "to run");
  const auto is_relieved = [](const Difference& change) {
    return change.verdict == Verdict::kFaster &&
           (change.metric == "occupancy" || (change.metric == "spills" && change.after == 0));
  };
  side.add_kernels(comparison.resources, is_relieved, "with more occupancy, or no more spills");
  return side;
}

Side losses_of(const Results& before, const Comparison& comparison) {
  Census had = census_of(before);
  NamesByKind fresh, spread, unexpected;
  for (const Difference& loss : comparison.newly_failing) {
    if (!loss.is_known) {
      unexpected[loss.kind].insert(loss.test);
    } else {
      (had.bugs[loss.kind].contains(loss.bug->id) ? spread : fresh)[loss.kind].insert(loss.bug->id);
    }
  }
  Side side;
  for (const std::string& kind : kKinds + Strings{""}) {
    side.add_bugs(kind, unexpected[kind], "{}: {}", "unexpected");
    side.add_bugs(kind, fresh[kind], "{}: {}", "new");
    side.add_bugs(kind, spread[kind], "{} in more tests or cells: {}", "old");
  }
  side.add_costs(comparison.compile_time, Verdict::kSlower, "workload", "to compile");
  side.add_costs(comparison.memory, Verdict::kSlower, "workload", "to compile");
  side.add_costs(comparison.run_time, Verdict::kSlower, "kernel", "to run");
  side.add_kernels(
      comparison.resources, [](const Difference& change) { return change.is_regression; },
      "with new spills, or other resources beyond the policy");
  return side;
}

// Those of `after` whose tests did not run on `before`. They may be new, and are no regression.
std::string bugs_with_no_baseline(const Results& before, const Results& after, const Comparison& comparison) {
  Census unseen = census_of(after);
  for (const auto& [kind, ids] : census_of(before).bugs) {
    for (const std::string& id : ids) unseen.bugs[kind].erase(id);
  }
  for (const Difference& loss : comparison.newly_failing) {
    if (loss.is_known) unseen.bugs[loss.kind].erase(loss.bug->id);
  }
  unseen.untraced_cells = 0;
  return unseen.known_bugs();
}

Strings untested_in(const Results& before, const Results& after, const Comparison& comparison) {
  Strings phrases;
  if (!comparison.no_longer_covered.empty())
    phrases.push_back(counted(comparison.no_longer_covered.size(), "test") +
                      " covered less than with the old toolchain");
  if (const std::string bugs = bugs_with_no_baseline(before, after, comparison); !bugs.empty())
    phrases.push_back("whether the old toolchain shares " + bugs + " with the new");
  phrases = phrases + describe_left_out(after);
  const Census census = census_of(after);
  if (census.simulated > 0)
    phrases.push_back(counted(census.simulated, "test") + " executed on a simulator, and not on a GPU");
  if (census.not_executed > 0)
    phrases.push_back(counted(census.not_executed, "test") + " compiled, but not executed");
  if (census.unsupported > 0) {
    Results skipped;
    std::ranges::copy_if(after.tests, std::back_inserter(skipped.tests),
                         [](const TestResult& test) { return test.outcome == Outcome::kUnsupported; });
    const Strings reasons = describe_gaps(skipped);
    phrases.push_back(counted(census.unsupported, "test") + " not run" +
                      (reasons.empty() ? ""
                                       : fmt::format(" ({}{})", reasons.front(),
                                                     reasons.size() > 1 ? "; and others" : "")));
  }
  Strings unmeasured;
  if (comparison.compile_time.empty()) unmeasured.emplace_back("compile time");
  if (comparison.run_time.empty() && comparison.not_timed.empty()) unmeasured.emplace_back("run time");
  if (std::ranges::all_of(after.tests, &TestResult::is_benchmark)) unmeasured.emplace_back("correctness");
  if (!unmeasured.empty()) phrases.push_back(in_prose(unmeasured) + ": not compared");
  const std::size_t undecided = comparison.inconclusive_timings();
  if (undecided > 0) phrases.push_back(counted(undecided, "timing") + " too noisy to judge");
  return phrases + comparison.refusals;
}

}  // namespace

Balance weigh(const Results& before, const Results& after, const Comparison& comparison,
              const std::string& today) {
  const Side gains = gains_of(before, after, comparison);
  const Side losses = losses_of(before, comparison);
  Balance balance{gains.phrases, losses.phrases, untested_in(before, after, comparison),
                  blockers_in(comparison, today)};
  const auto is_untraced = [](const Difference& loss) { return loss.blocks() && !loss.is_known; };
  if (gains.weight < losses.weight) balance.lean = -1;
  if (balance.lean || comparison.fails_alone || std::ranges::any_of(comparison.newly_failing, is_untraced))
    return balance;
  // Each test that is covered less may hide a miscompile.
  Weight at_worst = losses.weight;
  at_worst[0] += std::ranges::count_if(comparison.no_longer_covered, &Difference::blocks);
  if (gains.weight == losses.weight && at_worst == losses.weight) balance.lean = 0;
  if (gains.weight > at_worst) balance.lean = 1;
  return balance;
}

std::string Balance::summary() const {
  const std::string blocked =
      blockers.empty()
          ? ""
          : fmt::format(" {} a fix or a waiver.",
                        counted(blockers.size(), "blocker") + (blockers.size() == 1 ? " needs" : " need"));
  if (!lean) return "Failures or gaps that nobody has explained leave the balance open." + blocked;
  if (gains.empty() && losses.empty()) return "Nothing is gained or lost in what was tested." + blocked;
  return std::array{"It is worse on balance.", "Its gains and losses are even.", "It is better on balance."}
             .at(*lean + 1) +
         blocked;
}

std::string decision_on(const Comparison& comparison) {
  if (comparison.objections.empty()) return "Ship";
  return comparison.balance.lean > 0 ? "Better, but blocked" : "Do not ship";
}

}  // namespace assay
