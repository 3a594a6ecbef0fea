#include "model/change.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace assay {
namespace {

// Of any false verdict in a whole comparison.
constexpr double kRisk = 0.01;
// A few samples may agree by luck; no machine is really quieter than this.
constexpr double kLeastDeviation = 0.01;
// Medians of a shared machine's timings have been seen to move by 12% between runs, and by more
// when a neighbour is busy.
constexpr double kDriftBetweenRuns = 0.25;
// A count moves a little with paths and the environment; where it moves more, the samples show it.
constexpr double kCountTolerance = 0.001;

Samples logarithms(Samples samples) {
  constexpr double kShortest = 1e-9;
  for (double& sample : samples) sample = std::log(std::max(sample, kShortest));
  return samples;
}

Samples logarithms_of_ratios(const Samples& before, const Samples& after) {
  Samples ratios;
  for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i)
    ratios.push_back(after[i] / before[i]);
  return logarithms(ratios);
}

double margin(double deviation, double error_per_deviation, std::size_t samples, std::size_t comparisons) {
  if (samples < 2) return HUGE_VAL;
  const double risk = kRisk / static_cast<double>(std::max<std::size_t>(comparisons, 1) * kMostRounds);
  return student_quantile(risk, static_cast<int>(samples) - 1) * std::max(deviation, kLeastDeviation) *
         error_per_deviation;
}

Change around(double logarithm, double margin) {
  return {std::exp(logarithm), std::exp(logarithm - margin), std::exp(logarithm + margin)};
}

std::string percent(double ratio) {
  constexpr double kBeyondPercent = 3;
  const double change = 100 * (ratio - 1);
  if (ratio >= kBeyondPercent) return fmt::format("{:.3g}x", ratio);
  return fmt::format("{:+.{}f}%", change, change != 0 && std::fabs(change) < 1 ? 2 : 1);
}

}  // namespace

std::string name_of(Verdict verdict) {
  return std::array{"slower", "faster", "unchanged", "inconclusive"}.at(static_cast<std::size_t>(verdict));
}

Verdict Change::verdict(double threshold) const {
  if (low > 1 + threshold) return Verdict::kSlower;
  if (high < 1 / (1 + threshold)) return Verdict::kFaster;
  return high <= 1 + threshold && low >= 1 / (1 + threshold) ? Verdict::kUnchanged : Verdict::kInconclusive;
}

std::string Change::text() const {
  constexpr double kUseless = 100;
  if (low == high) return percent(ratio);
  if (high > kUseless * ratio) return percent(ratio) + " (too few runs for an interval)";
  return fmt::format("{} ({} to {})", percent(ratio), percent(low), percent(high));
}

Change paired_change(const Samples& before, const Samples& after, std::size_t comparisons) {
  const Samples ratios = logarithms_of_ratios(before, after);
  return around(mean(ratios),
                margin(deviation(ratios), 1 / std::sqrt(ratios.size()), ratios.size(), comparisons));
}

Change paired_ratio(const Samples& before, const Samples& after) {
  constexpr double kRiskOfOne = 0.05;
  const Samples ratios = logarithms_of_ratios(before, after);
  if (ratios.size() < 2) return around(mean(ratios), HUGE_VAL);
  return around(mean(ratios), student_quantile(kRiskOfOne, static_cast<int>(ratios.size()) - 1) *
                                  deviation(ratios) / std::sqrt(ratios.size()));
}

Change unpaired_change(const Samples& before, const Samples& after, std::size_t comparisons) {
  const Samples old_logs = logarithms(before);
  const Samples new_logs = logarithms(after);
  const std::size_t fewer = std::min(before.size(), after.size());
  const double spread = std::hypot(deviation(old_logs), deviation(new_logs));
  return around(mean(new_logs) - mean(old_logs),
                margin(spread, 1 / std::sqrt(fewer), fewer, comparisons) + std::log1p(kDriftBetweenRuns));
}

Change counted_change(const Samples& before, const Samples& after) {
  const auto [old_least, old_most] = std::ranges::minmax(before);
  const auto [new_least, new_most] = std::ranges::minmax(after);
  return {median(after) / median(before), new_least / old_most * (1 - kCountTolerance),
          new_most / old_least * (1 + kCountTolerance)};
}

Change change_by_counter(const std::string& counter, const Samples& before, const Samples& after) {
  constexpr double kRiskOfALook = 0.002;
  // What is left when layouts agree: the environment, and the names of temporary files.
  constexpr double kLeastMargin = 0.0001;
  if (counter != kOwnCounter || before.size() != after.size() || before.size() < kFewestLayouts)
    return counted_change(before, after);
  const Samples ratios = logarithms_of_ratios(before, after);
  const double error = deviation(ratios) / std::sqrt(ratios.size());
  return around(mean(ratios),
                kLeastMargin + (student_quantile(kRiskOfALook, static_cast<int>(ratios.size()) - 1) * error));
}

}  // namespace assay
