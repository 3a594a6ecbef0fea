#include <cmath>

#include "analysis/history/timeline.h"

namespace assay {
namespace {

// Each value becomes the median of five, which keeps steps and slopes, and loses what a few runs alone show.
Samples smoothed(const Samples& values) {
  constexpr std::ptrdiff_t kFewestToSmooth = 15;
  if (std::ssize(values) < kFewestToSmooth) return values;
  Samples smooth;
  for (auto first = values.begin(); first + 5 <= values.end(); ++first)
    smooth.push_back(median({first, first + 5}));
  return smooth;
}

// Of the last level to the first, with the steps taken out. Nothing if noise could have made it.
std::optional<double> drift_in(const Samples& values, double threshold) {
  constexpr std::size_t kFewestRuns = 5;
  constexpr double kMovesBeyondChance = 3.5;
  if (values.size() < kFewestRuns) return std::nullopt;
  Samples moves;
  for (std::size_t index = 1; index < values.size(); ++index)
    moves.push_back(std::fabs((values[index] / values[index - 1]) - 1));
  const Samples levels = smoothed(values);
  double ratio = 1;
  int stretches = 1;
  for (std::size_t index = 1; index < levels.size(); ++index) {
    const double move = levels[index] / levels[index - 1];
    const bool is_step = std::fabs(move - 1) > threshold;
    ratio *= is_step ? 1 : move;
    stretches += is_step ? 1 : 0;
  }
  // Each stretch between steps brings the noise of its ends.
  const double chance = kMovesBeyondChance * median(moves) * std::sqrt(stretches);
  return std::fabs(ratio - 1) > std::max(threshold, chance) ? std::optional(ratio) : std::nullopt;
}

}  // namespace

std::vector<Drift> find_drifts(const Timeline& timeline, const Policy& policy) {
  std::vector<Drift> drifts;
  for (const Timeline::Series& series : timeline.series) {
    if (series.metric != "instructions" && series.metric != "peak_heap") continue;
    if (const auto ratio = drift_in(series.values, policy.threshold_of(series.metric)))
      drifts.push_back({&series, *ratio});
  }
  std::ranges::stable_sort(drifts, std::greater(), &Drift::ratio);
  return drifts;
}

}  // namespace assay
