#pragma once

#include "model/results.h"

namespace assay {

// A part of a compiler whose instructions have changed.
struct Shift {
  std::string name;
  double before = 0;
  double after = 0;

  // "+0.52%", of all that the old compile executed.
  std::string share_of(double whole) const;
};

// The few that moved most, up or down, and not those that are small beside the first.
std::vector<Shift> largest_shifts(const Metrics& before, const Metrics& after, bool is_up);

// The same for a profile's passes, where any but the first must be more than sampling could have made.
std::vector<Shift> largest_sampled_shifts(const Metrics& before, const Metrics& after, bool is_up);

}  // namespace assay
