#include "analysis/compare/costs.h"

namespace assay {
namespace {

double metric_or_zero(const Metrics& metrics, const std::string& name) {
  const auto found = metrics.find(name);
  return found == metrics.end() ? 0 : found->second;
}

std::string explain(const TestResult& before, const TestResult& after, const Difference& difference) {
  const Verdict verdict = difference.verdict;
  Strings parts;
  constexpr double kNotableGrowth = 0.3;
  if (before.metrics.contains("growth") && after.metrics.contains("growth")) {
    const double was = before.metrics.at("growth");
    const double is = after.metrics.at("growth");
    // From times alone an exponent is too rough to be news by itself.
    const auto sizes_counted = std::ranges::count_if(
        after.metrics, [](const auto& metric) { return metric.first.starts_with("instructions."); });
    const bool is_news = sizes_counted > 1 || (after.counter.empty() &&
                                               (verdict == Verdict::kSlower || verdict == Verdict::kFaster));
    if (is_news && std::fabs(is - was) >= kNotableGrowth)
      parts.push_back(fmt::format("growth N^{:.1f} to N^{:.1f}", was, is));
  }
  if (!difference.passes.empty()) {
    Strings passes;
    for (const Shift& pass : difference.passes)
      passes.push_back(pass.name + " " + pass.share_of(difference.before));
    parts.push_back(join(passes, ", "));
  } else if (verdict == Verdict::kSlower) {
    parts.push_back(passes_that_moved(before.metrics, after.metrics));
  } else if (verdict == Verdict::kFaster) {
    parts.push_back(passes_that_moved(after.metrics, before.metrics, '-'));
  }
  std::erase(parts, "");
  return join(parts, "; ");
}

std::string why_not_comparable(const TestResult& before, const TestResult& after, const Comparability& runs,
                               bool counted) {
  if (before.driver != after.driver) {
    return fmt::format(
        "IR workloads went through {} in one run and {} in the other; --baseline gives both the same",
        before.driver, after.driver);
  }
  if (counted) return "";
  if (!runs.other_host.empty()) return runs.other_host;
  return before.execution.device == after.execution.device
             ? ""
             : fmt::format("Times are from different devices: {}, and {}", before.execution.device,
                           after.execution.device);
}

// The cheapest kernel is one that does nothing, and only executing it would tell.
std::set<std::string> report_vanished_code(const TestResult& before, const TestResult& after,
                                           Comparison& comparison) {
  constexpr std::string_view kPrefix = "code_size.";
  constexpr double kLeastShare = 0.25;
  std::set<std::string> kernels;
  if (after.execution.shortfall.empty() && after.execution.ran()) return kernels;
  for (const auto& [name, size] : after.metrics) {
    const double old_size = metric_or_zero(before.metrics, name);
    if (!name.starts_with(kPrefix) || size >= kLeastShare * old_size) continue;
    const std::string& kernel = *kernels.insert(name.substr(kPrefix.size())).first;
    comparison.no_longer_covered.push_back(
        {.test = after.name,
         .target = after.target.language,
         .metric = "coverage",
         .kernel = kernel,
         .remark = fmt::format("the code of {} fell from {:.0f} to {:.0f}, and was not executed", kernel,
                               old_size, size),
         .is_regression = true});
  }
  return kernels;
}

void refuse(const std::string& why, Comparison& comparison) {
  if (!contains(comparison.refusals, why)) comparison.refusals.push_back(why);
}

}  // namespace

std::string passes_that_moved(const Metrics& from, const Metrics& to, char sign) {
  const auto pass_times = [](const Metrics& metrics) {
    constexpr std::string_view kPrefix = "pass_time.";
    Metrics times;
    for (const auto& [name, seconds] : metrics) {
      if (name.starts_with(kPrefix)) times[name.substr(kPrefix.size())] = seconds;
    }
    return times;
  };
  Strings named;
  for (const Shift& pass : largest_shifts(pass_times(from), pass_times(to), /*is_up=*/true))
    named.push_back(fmt::format("{} {}{:.3f} s", pass.name, sign, pass.after - pass.before));
  return join(named, ", ");
}

void compare_measured(const TestResult& before, const TestResult& after, const Comparability& runs,
                      const Policy& policy, Comparison& comparison) {
  const auto in_both = [&](const std::string& metric) {
    return before.samples.contains(metric) && after.samples.contains(metric);
  };
  const bool counted = in_both("instructions") && before.counter == after.counter;
  if (in_both("instructions") && !counted) {
    refuse(fmt::format("Instructions were counted by {} in one run and by {} in the other", before.counter,
                       after.counter),
           comparison);
  }
  const std::string metric = counted ? "instructions" : in_both("exec_time") ? "exec_time" : "compile_time";
  const bool interleaved = !after.session.empty() && before.session == after.session;
  if (interleaved && after.same_code) return comparison.not_timed.push_back(after.name);
  if (before.same_code || after.same_code)
    return refuse("Some kernels were not timed, since their code was that of another baseline", comparison);
  if (!in_both(metric)) return;
  if (const std::string why = why_not_comparable(before, after, runs, counted); !why.empty())
    return refuse(why, comparison);

  const Samples& old_samples = before.samples.at(metric);
  const Samples& new_samples = after.samples.at(metric);
  Difference difference{after.name, after.target.language, metric};
  difference.before = median(old_samples);
  difference.after = median(new_samples);
  difference.change = counted       ? change_by_counter(after.counter, old_samples, new_samples)
                      : interleaved ? paired_change(old_samples, new_samples, runs.benchmarks)
                                    : unpaired_change(old_samples, new_samples, runs.benchmarks);
  difference.verdict = difference.change.verdict(policy.thresholds.at(metric));
  difference.is_regression = difference.verdict == Verdict::kSlower;
  const bool has_profiles = !before.profile.functions.empty() && !after.profile.functions.empty();
  if (counted && has_profiles && (difference.is_regression || difference.verdict == Verdict::kFaster)) {
    difference.passes =
        largest_sampled_shifts(before.profile.passes, after.profile.passes, difference.is_regression);
    difference.functions =
        largest_shifts(before.profile.functions, after.profile.functions, difference.is_regression);
  }
  difference.remark = explain(before, after, difference);
  (metric == "exec_time" ? comparison.run_time : comparison.compile_time).push_back(difference);
}

void compare_memory(const TestResult& before, const TestResult& after, const Comparability& runs,
                    const Policy& policy, Comparison& comparison) {
  // The heap grows in steps, which its layout moves. Resident memory also has as many pages of the
  // compiler's code as the system happens to map at a time.
  constexpr double kHeapAllowance = 1 << 20;
  constexpr double kResidentAllowance = 64 << 20;
  const auto in_both = [&](const char* metric) {
    return before.metrics.contains(metric) && after.metrics.contains(metric);
  };
  const bool is_heap = in_both("peak_heap");
  const char* metric = is_heap ? "peak_heap" : "peak_memory";
  if (after.category != Category::kCompileTime || !in_both(metric) ||
      !why_not_comparable(before, after, runs, is_heap).empty())
    return;
  Difference difference{after.name,
                        after.target.language,
                        "peak_memory",
                        "",
                        is_heap ? "heap" : "resident",
                        before.metrics.at(metric),
                        after.metrics.at(metric)};
  const double ratio = difference.after / difference.before;
  const double margin = (is_heap ? kHeapAllowance : kResidentAllowance) / difference.before;
  difference.change = {ratio, std::max(ratio - margin, 0.0), ratio + margin};
  difference.verdict = difference.change.verdict(policy.threshold_of(metric));
  difference.is_regression = difference.verdict == Verdict::kSlower;
  if (difference.is_regression || difference.verdict == Verdict::kFaster)
    comparison.memory.push_back(difference);
}

void compare_resources(const TestResult& before, const TestResult& after, const Policy& policy,
                       Comparison& comparison) {
  // Wrong code is often the shorter.
  if (!before.passed() || !after.passed()) return;
  const std::set<std::string> vanished = report_vanished_code(before, after, comparison);
  // Unoptimised code spills by design.
  const bool is_optimised = after.level != 0;
  for (const auto& [name, value] : after.metrics) {
    const std::size_t dot = name.find('.');
    const std::string metric = name.substr(0, dot);
    const auto old = before.metrics.find(name);
    if (dot == std::string::npos || !contains(kStaticMetrics, metric) || old == before.metrics.end() ||
        old->second == value || vanished.contains(name.substr(dot + 1)))
      continue;

    const double ratio = value / old->second;
    const double worsening = metric == "occupancy" ? 1 - ratio : ratio - 1;
    Difference difference{after.name, after.target.language, metric, name.substr(dot + 1),
                          "",         old->second,           value,  {ratio, ratio, ratio}};
    difference.verdict = worsening > 0 ? Verdict::kSlower : Verdict::kFaster;
    const bool is_new_spill = metric == "spills" && old->second == 0;
    if (is_new_spill) difference.remark = "new spill";
    if (worsening < 0 && !after.execution.shortfall.empty()) difference.remark = "not executed";
    if (metric == "occupancy" && worsening > 0) difference.remark = "lost occupancy";
    const auto threshold = policy.thresholds.find(metric);
    difference.is_regression =
        is_optimised &&
        (is_new_spill || (threshold != policy.thresholds.end() && worsening > threshold->second));
    comparison.resources.push_back(difference);
  }
}

}  // namespace assay
