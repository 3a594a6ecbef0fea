#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

// Comparisons for kernels' results. They throw KernelFault, and never let a NaN pass.
namespace assay {

void expect_near(std::string_view what, std::size_t index, long double got, long double wanted,
                 long double bound);

void expect_equal(std::string_view what, std::size_t index, std::int64_t got, std::int64_t wanted);

template <typename T>
void expect_all_equal(std::string_view what, const std::vector<T>& got, const std::vector<T>& wanted) {
  for (std::size_t i = 0; i < wanted.size(); ++i)
    expect_equal(what, i, static_cast<std::int64_t>(got.at(i)), static_cast<std::int64_t>(wanted[i]));
}

// An exact sum, and that of its terms' magnitudes, to which the error of any order of adding is proportional.
struct Terms {
  long double value = 0;
  long double magnitude = 0;

  void add(long double term) {
    value += term;
    magnitude += std::fabs(term);
  }
};

inline void expect_sum(std::string_view what, std::size_t index, long double got, Terms wanted,
                       long double share) {
  expect_near(what, index, got, wanted.value, share * wanted.magnitude);
}

// Half the distance from 1 to the next T: the most that one rounding adds, relatively.
template <typename T>
inline constexpr long double kRoundoff = 0.5L * std::numeric_limits<T>::epsilon();

}  // namespace assay
