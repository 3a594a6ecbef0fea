#pragma once

#include <bit>
#include <vector>

#include "base/random.h"

// Numbers for kernels to work on.
namespace assay {

template <typename T>
std::vector<T> random_reals(Random& random, std::size_t count, double low = -1, double high = 1) {
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(random.uniform(low, high));
  return values;
}

template <typename T>
std::vector<T> random_integers(Random& random, std::size_t count) {
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(random.bits());
  return values;
}

// Multiples of 2^-places in [-1, 1]. A half holds them exactly up to 11 places, and a bfloat16 up to 8.
inline std::vector<float> random_fractions(Random& random, std::size_t count, int places) {
  const auto steps = static_cast<float>(1 << places);
  std::vector<float> values(count);
  for (float& value : values) value = (static_cast<float>(random.below((2 << places) + 1)) - steps) / steps;
  return values;
}

// Of a number that the format holds exactly, and that is zero or normal in it.
inline std::uint16_t half_bits(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value * 0x1p-112F);
  return (bits >> 16 & 0x8000) | (bits >> 13 & 0x7FFF);
}
inline std::uint16_t bfloat_bits(float value) { return std::bit_cast<std::uint32_t>(value) >> 16; }

inline float bfloat_value(std::uint16_t bits) { return std::bit_cast<float>(std::uint32_t{bits} << 16); }

}  // namespace assay
