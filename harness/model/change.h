#pragma once

#include <cstdint>
#include <string>

#include "base/statistics.h"

// When a cost counts as changed. docs/compile-time.md gives the rule in words.
namespace assay {

// How often a timing may be repeated, and so looked at, before it is decided.
inline constexpr int kMostRounds = 20;

enum class Verdict : std::uint8_t { kSlower, kFaster, kUnchanged, kInconclusive };

std::string name_of(Verdict verdict);

// New cost over old, with an interval that holds the true ratio.
struct Change {
  double ratio = 1;
  double low = 1;
  double high = 1;

  // Only an interval that lies wholly beyond the threshold, or wholly within it, decides.
  Verdict verdict(double threshold) const;

  // "+12.3% (+10.1% to +14.6%)".
  std::string text() const;
};

// For times taken in turns, the n-th of each side together. `comparisons` is how many are judged at
// once: the more there are, the wider each interval must be for none to mislead.
Change paired_change(const Samples& before, const Samples& after, std::size_t comparisons);

// The mean ratio of such pairs, with an interval that holds it 19 times in 20.
Change paired_ratio(const Samples& before, const Samples& after);

// For times from separate runs, between which the whole machine may have drifted.
Change unpaired_change(const Samples& before, const Samples& after, std::size_t comparisons);

// For instruction counts.
Change counted_change(const Samples& before, const Samples& after);

// The n-th count of this one, on either side, is in the n-th layout of the heap: see docs/counter.md.
inline constexpr const char* kOwnCounter = "assay-count";
inline constexpr std::size_t kFewestLayouts = 3;

// The mean over the layouts where the counter has paired that many, and otherwise counted_change.
Change change_by_counter(const std::string& counter, const Samples& before, const Samples& after);

}  // namespace assay
