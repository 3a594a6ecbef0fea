#pragma once

// For the device and the host alike.
namespace crypto {

constexpr int kItems = 64;
constexpr int kLimbs = 6;  // Of 64 bits, the lowest first.

}  // namespace crypto
