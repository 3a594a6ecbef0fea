#include "analysis/compare/comparison.h"

#include <cmath>

#include "analysis/compare/costs.h"
#include "analysis/compare/outcomes.h"
#include "base/error.h"
#include "model/assembly.h"
#include "model/verdict.h"

namespace assay {
namespace {

constexpr std::array kRegressionLists{&Comparison::newly_failing, &Comparison::no_longer_covered,
                                      &Comparison::compile_time,  &Comparison::run_time,
                                      &Comparison::memory,        &Comparison::resources};

Comparability comparability(const Results& before, const Results& after) {
  const auto describe = [](const HostRecord& host) {
    return fmt::format("{} ({}, {})", host.name, host.cpu, counted(host.cores, "core"));
  };
  Comparability runs;
  if (describe(before.host) != describe(after.host)) {
    runs.other_host = fmt::format("Times are from different hosts: {}, and {}", describe(before.host),
                                  describe(after.host));
  }
  runs.benchmarks =
      std::ranges::count_if(after.tests, [](const TestResult& test) { return !test.samples.empty(); });
  return runs;
}

void apply_waiver(const Waiver& waiver, const std::string& today, Comparison& comparison) {
  const Regex tests(waiver.tests);
  const bool has_expired = waiver.expires < today;
  bool matched = false;
  const auto apply = [&](std::vector<Difference>& differences) {
    for (Difference& difference : differences) {
      if (!difference.is_regression || !tests.found_in(difference.test)) continue;
      if (!waiver.metric.empty() && waiver.metric != difference.metric) continue;
      if (!waiver.bug.empty() && (!difference.is_known || difference.bug->id != waiver.bug)) continue;
      matched = true;
      if (!has_expired) difference.waived = fmt::format("{} (until {})", waiver.reason, waiver.expires);
    }
  };
  for (const auto list : kRegressionLists) apply(comparison.*list);
  apply(comparison.still_failing);
  if (!has_expired && matched) return;
  comparison.waiver_problems.push_back(
      fmt::format("'{}' {} ({})", waiver.subject(),
                  has_expired ? "expired on " + waiver.expires : "matches no regression", waiver.reason));
}

Findings findings_of(const Comparison& comparison, const Policy& policy) {
  constexpr std::array kWhat{"newly failing",
                             "no longer covered",
                             "slower to compile",
                             "slower to run",
                             "needing more memory to compile",
                             "with worse resources"};
  Findings findings{.required_targets = policy.required_targets, .scope = policy.scope};
  for (std::size_t list = 0; list < kRegressionLists.size(); ++list) {
    const bool is_of_kernels = kRegressionLists[list] == &Comparison::resources;
    std::set<std::string> blocked;
    for (const Difference& difference : comparison.*kRegressionLists[list]) {
      if (difference.blocks()) blocked.insert(difference.test + (is_of_kernels ? difference.kernel : ""));
    }
    if (!blocked.empty())
      findings.regressions.push_back(counted(blocked.size(), is_of_kernels ? "kernel" : "test") + " " +
                                     kWhat[list]);
  }
  for (const auto* list : {&comparison.newly_failing, &comparison.still_failing}) {
    for (const Difference& difference : *list) findings.settled.insert(difference.test);
  }
  for (const Difference& difference : comparison.still_failing) {
    if (difference.blocks()) findings.settled.erase(difference.test);
  }
  return findings;
}

void compare_code(const TestResult& before, const TestResult& after, Comparison& comparison) {
  if (before.code.empty() || after.code.empty()) return;
  std::map<std::string, CodeChange> kernels;
  for (const auto& [kernel, hash] : before.code) kernels[kernel].before = hash;
  for (const auto& [kernel, hash] : after.code) kernels[kernel].after = hash;
  for (const auto& [kernel, hashes] : kernels) {
    if (kernel != kCalledFunctions) ++comparison.kernels_compared;
    if (hashes.before != hashes.after)
      comparison.code.push_back({after.name, after.target.language, kernel, hashes.before, hashes.after});
  }
}

// The tests that the policy's filter finds, inside its scope or else outside it.
Results narrowed(Results results, const Policy& policy, bool is_inside) {
  const Regex as_given(policy.filter);  // Its mistakes are reported without our prefix.
  const Regex filter("(?i)" + policy.filter);
  results.left_out.by_filter +=
      std::erase_if(results.tests, [&](const TestResult& test) { return !filter.found_in(test.name); });
  std::erase_if(results.tests, [&](const TestResult& test) {
    if (policy.scope.includes(test.target) == is_inside) return false;
    results.left_out.add(test, policy.scope);
    return true;
  });
  RunOptions& options = results.options;
  if (!policy.filter.empty()) options.filter += (options.filter.empty() ? "" : "' and '") + policy.filter;
  if (!policy.scope.is_everything()) options.scope = policy.scope;
  options.shard = {};  // No other shard will make up for what this one lacks.
  return results;
}

Comparison differences_between(const Results& before, const Results& after, const Policy& policy) {
  Comparison comparison{.before = before.toolchain, .after = after.toolchain, .scope = after.options.scope};
  const Comparability runs = comparability(before, after);
  std::map<std::string, std::pair<const TestResult*, const TestResult*>> pairs;
  for (const TestResult& test : before.tests) pairs[test.name].first = &test;
  for (const TestResult& test : after.tests) pairs[test.name].second = &test;
  for (const auto& [name, pair] : pairs) {
    const auto [old_test, new_test] = pair;
    if (new_test != nullptr) compare_outcomes(old_test, *new_test, after.options.demands, comparison);
    // A module that could not be timed is one test, and once it can be, a test for each of its kernels.
    const auto below = pairs.lower_bound(name + "/");
    const bool has_unfolded =
        new_test == nullptr && below != pairs.end() && below->first.starts_with(name + "/");
    if (old_test == nullptr || has_unfolded) continue;
    if (const std::string why = lost_coverage(*old_test, new_test); !why.empty()) {
      comparison.no_longer_covered.push_back({.test = name,
                                              .target = old_test->target.language,
                                              .metric = "coverage",
                                              .remark = why,
                                              .is_regression = true});
    }
    if (new_test == nullptr) continue;
    compare_measured(*old_test, *new_test, runs, policy, comparison);
    compare_memory(*old_test, *new_test, runs, policy, comparison);
    compare_resources(*old_test, *new_test, policy, comparison);
    compare_code(*old_test, *new_test, comparison);
  }
  return comparison;
}

}  // namespace

Comparison compare(const Results& all_before, const Results& all_after, const Policy& policy,
                   const std::string& today) {
  const Results before = narrowed(all_before, policy, true);
  const Results after = narrowed(all_after, policy, true);
  if (!policy.filter.empty() && before.tests.empty() && after.tests.empty())
    throw Error("no test's name matches the filter '{}'", policy.filter);
  Comparison comparison = differences_between(before, after, policy);
  comparison.folders = before.folders;
  std::ranges::copy(after.folders, std::back_inserter(comparison.folders));
  if (!policy.scope.is_everything()) {
    comparison.out_of_scope =
        differences_between(narrowed(all_before, policy, false), narrowed(all_after, policy, false), policy)
            .newly_failing;
  }
  for (const Waiver& waiver : policy.waivers) apply_waiver(waiver, today, comparison);
  const Findings findings = findings_of(comparison, policy);
  comparison.objections = objections_to(after, findings);
  comparison.fails_alone = comparison.objections.size() > findings.regressions.size();
  comparison.balance = weigh(before, after, comparison, today);
  return comparison;
}

std::vector<const Difference*> Comparison::regressions() const {
  std::vector<const Difference*> found;
  for (const auto list : kRegressionLists) {
    for (const Difference& difference : this->*list) {
      if (difference.is_regression) found.push_back(&difference);
    }
  }
  return found;
}

std::size_t Comparison::inconclusive_timings() const {
  return std::ranges::count(compile_time, Verdict::kInconclusive, &Difference::verdict) +
         std::ranges::count(run_time, Verdict::kInconclusive, &Difference::verdict);
}

std::map<std::string, double> geometric_means(const std::vector<Difference>& measured) {
  std::map<std::string, Samples> logarithms;
  for (const Difference& difference : measured)
    logarithms[name_of(difference.target) + ", " + difference.metric].push_back(
        std::log(difference.change.ratio));
  std::map<std::string, double> means;
  for (const auto& [group, values] : logarithms) means[group] = std::exp(mean(values));
  return means;
}

}  // namespace assay
