#pragma once

// For the device and the host alike.
namespace sort {

constexpr int kItems = 128;
constexpr int kMostDigitBits = 8;
constexpr int kDigits = 1 << kMostDigitBits;

}  // namespace sort
