#include "analysis/compare/shifts.h"

#include <cmath>

#include "model/count_record.h"

namespace assay {

std::string Shift::share_of(double whole) const {
  return fmt::format("{:+.2f}%", 100 * (after - before) / whole);
}

std::vector<Shift> largest_shifts(const Metrics& before, const Metrics& after, bool is_up) {
  constexpr std::size_t kNamed = 3;
  constexpr double kLeastShare = 0.1;
  const auto size_of = [&](const Shift& shift) { return (shift.after - shift.before) * (is_up ? 1 : -1); };
  std::map<std::string, Shift> by_name;
  for (const auto& [name, value] : before) by_name[name] = {name, value};
  for (const auto& [name, value] : after) by_name[name] = {name, by_name[name].before, value};
  std::multimap<double, Shift, std::greater<>> by_size;
  for (const auto& [name, shift] : by_name) by_size.emplace(size_of(shift), shift);
  std::vector<Shift> largest;
  for (const auto& [size, shift] : by_size) {
    if (largest.size() == kNamed || size <= 0 || size < kLeastShare * by_size.begin()->first) break;
    largest.push_back(shift);
  }
  return largest;
}

std::vector<Shift> largest_sampled_shifts(const Metrics& before, const Metrics& after, bool is_up) {
  constexpr double kDeviations = 3;
  std::vector<Shift> shifts;
  for (const Shift& shift : largest_shifts(before, after, is_up)) {
    const double chance =
        kDeviations * std::sqrt((shift.before + shift.after) * counter::kInstructionsPerSample);
    if (shifts.empty() || std::fabs(shift.after - shift.before) > chance) shifts.push_back(shift);
  }
  return shifts;
}

}  // namespace assay
