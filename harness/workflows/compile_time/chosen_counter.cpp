#include "workflows/compile_time/chosen_counter.h"

#include <cmath>
#include <utility>

#include "base/error.h"

namespace assay {

ChosenCounter::ChosenCounter(const std::string& asked)
    : was_asked_for_(!asked.empty()), own_(OwnCounter::find()) {
  if ((asked.empty() || asked == "hardware") && has_hardware_counters()) {
    name_ = kHardwareCounters;
  } else if ((asked.empty() || asked == kOwnCounter) && own_) {
    name_ = kOwnCounter;
  } else if (asked.empty() || asked == kCachegrind) {
    name_ = kCachegrind;
    cachegrind_.emplace();
  } else {
    throw Error("the counter '{}' does not work on this machine: leave out --counter", asked);
  }
}

Measurement ChosenCounter::count(const Compile& compile, const CountRequest& request) const {
  return cachegrind_ ? compile.count(*cachegrind_, request) : compile.count(own_.value(), request);
}

bool ChosenCounter::fall_back() {
  if (was_asked_for_ || name_ != kOwnCounter) return false;
  name_ = kCachegrind;
  cachegrind_.emplace();
  return true;
}

Measurement ChosenCounter::profile(const Compile& compile, const CountRequest& request) const {
  try {
    const Measurement counted = compile.count(own_.value(), request);
    return {.metrics = {{"peak_heap", counted.metrics.at("peak_heap")}}, .profile = counted.profile};
  } catch (const Error&) {
    return {};  // The other counter's verdict stands without it.
  }
}

// A pass that hashes pointers can cost 2% more or less when the heap lies differently, as it may for any two
// builds. The other counters cannot pair their layouts, so a slowdown must stand further above the threshold
// than the layouts have moved it.
bool ChosenCounter::is_in_doubt(const Change& change, double threshold, int layouts) const {
  constexpr double kMostFromLayout = 0.025;
  constexpr int kMostPairedLayouts = 20;
  constexpr int kMostLayouts = 5;
  const double margin = change.low - 1 - threshold;
  if (name_ != kOwnCounter)
    return layouts < kMostLayouts && margin > 0 &&
           margin <= (layouts == 1 ? kMostFromLayout : change.high - change.low);
  if (std::cmp_greater_equal(layouts, kFewestLayouts))
    return layouts < kMostPairedLayouts && change.verdict(threshold) == Verdict::kInconclusive &&
           change.ratio > 1;
  // A layout can hide a small slowdown too, but not by making up for it exactly.
  constexpr double kUsuallyHidden = 0.004;
  constexpr double kTheSameWork = 0.00002;
  return margin <= kMostFromLayout && change.ratio > 1 + threshold - kUsuallyHidden &&
         std::fabs(change.ratio - 1) > kTheSameWork;
}

}  // namespace assay
