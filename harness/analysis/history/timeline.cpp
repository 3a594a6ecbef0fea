#include "analysis/history/timeline.h"

#include <cmath>

namespace assay {
namespace {

bool is_good(Outcome outcome) { return outcome == Outcome::kPass || outcome == Outcome::kFixed; }

// Finds where the level of noisy values moves, by splitting at the most significant point and going
// on in each half.
class Segmentation {
 public:
  Segmentation(const Samples& values, double threshold) : least_step_(std::log1p(threshold)), sums_{0} {
    Samples moves;
    double previous = 0;
    for (const double value : values) {
      const double logarithm = std::log(std::max(value, 1e-12));
      if (sums_.size() > 1) moves.push_back(std::fabs(logarithm - previous));
      sums_.push_back(sums_.back() + logarithm);
      previous = logarithm;
    }
    // The median move between neighbours is 0.954 deviations of normal noise, and is blind to steps.
    if (!moves.empty()) noise_ = median(moves) / 0.954;
    split(0, static_cast<int>(values.size()));
    std::ranges::sort(cuts_);
  }

  const std::vector<int>& cuts() const { return cuts_; }

 private:
  static constexpr int kShortestLevel = 3;
  // In standard errors: a history holds millions of candidate points.
  static constexpr double kSignificance = 7;

  double level(int begin, int end) const { return (sums_[end] - sums_[begin]) / (end - begin); }

  void split(int begin, int end) {
    int best = 0;
    double best_score = 0;
    for (int at = begin + kShortestLevel; at + kShortestLevel <= end; ++at) {
      const double score =
          std::fabs(level(at, end) - level(begin, at)) / std::sqrt((1.0 / (at - begin)) + (1.0 / (end - at)));
      if (score > best_score) std::tie(best, best_score) = std::pair(at, score);
    }
    // Noise that is judged from few moves may be twice what it seems.
    const double doubt = 1 + (6.0 / static_cast<double>(sums_.size()));
    if (best == 0 || best_score < kSignificance * doubt * noise_ ||
        std::fabs(level(best, end) - level(begin, best)) < least_step_)
      return;
    cuts_.push_back(best);
    split(begin, best);
    split(best, end);
  }

  double least_step_;
  double noise_ = 0;
  Samples sums_;
  std::vector<int> cuts_;
};

void add_noisy_steps(const Timeline::Series& series, double threshold, std::vector<Step>& steps) {
  const std::vector<int> cuts = Segmentation(series.values, threshold).cuts();
  const auto first = series.values.begin();
  for (std::size_t index = 0; index < cuts.size(); ++index) {
    const double before = median({first + (index == 0 ? 0 : cuts[index - 1]), first + cuts[index]});
    const double after = median(
        {first + cuts[index], index + 1 == cuts.size() ? series.values.end() : first + cuts[index + 1]});
    // One wild value can move a mean, but not a median.
    if (std::max(before, after) > (1 + threshold) * std::min(before, after))
      steps.push_back({&series, series.runs[cuts[index]], before, after});
  }
}

void add_exact_steps(const Timeline::Series& series, double threshold, std::vector<Step>& steps) {
  for (std::size_t index = 1; index < series.values.size(); ++index) {
    const double before = series.values[index - 1];
    const double after = series.values[index];
    if (std::fabs(after - before) > threshold * before)
      steps.push_back({&series, series.runs[index], before, after});
  }
}

}  // namespace

std::string Timeline::Run::text() const { return fmt::format("#{} {} at {}", id, toolchain, started); }

std::vector<Onset> find_onsets(const Timeline& timeline) {
  std::vector<Onset> onsets;
  for (const auto& [test, outcomes] : timeline.tracks) {
    std::optional<Onset> onset;
    for (int run = static_cast<int>(outcomes.size()) - 1; run >= 0; --run) {
      if (!outcomes[run] || outcomes[run] == Outcome::kUnsupported) continue;
      if (is_good(*outcomes[run])) {
        if (onset) onset->last_good = run;
        break;
      }
      if (!onset) onset = {test, *outcomes[run], run, {}};
      onset->first_bad = run;
    }
    if (onset) onsets.push_back(*onset);
  }
  std::ranges::stable_sort(onsets, std::greater(), &Onset::first_bad);
  return onsets;
}

std::vector<Flake> find_flakes(const Timeline& timeline) {
  std::map<std::string, std::vector<int>> repeats;
  for (int run = 0; run < std::ssize(timeline.runs); ++run)
    repeats[timeline.runs[run].toolchain_hash + timeline.runs[run].host].push_back(run);
  std::erase_if(repeats, [](const auto& entry) { return entry.second.size() < 2; });
  std::vector<Flake> flakes;
  for (const auto& [test, outcomes] : timeline.tracks) {
    Flake flake{test, 0, 0, 0};
    for (const auto& [setting, runs] : repeats) {
      int passes = 0;
      int failures = 0;
      for (const int run : runs) {
        if (outcomes[run] && outcomes[run] != Outcome::kUnsupported)
          ++(is_good(*outcomes[run]) ? passes : failures);
      }
      if (passes > 0 && failures > 0)
        flake = {test, flake.passes + passes, flake.failures + failures, std::max(flake.run, runs.back())};
    }
    if (flake.failures > 0) flakes.push_back(flake);
  }
  return flakes;
}

std::vector<Step> find_steps(const Timeline& timeline, const Policy& policy) {
  std::vector<Step> steps;
  for (const Timeline::Series& series : timeline.series) {
    (series.metric.ends_with("_time") ? add_noisy_steps : add_exact_steps)(
        series, policy.threshold_of(series.metric), steps);
  }
  std::ranges::stable_sort(steps, std::greater(), &Step::run);
  return steps;
}

}  // namespace assay
