#pragma once

// For the device and the host alike.
namespace spmv {

constexpr int kItems = 128;
constexpr int kRowsInGroup = kItems;

// In the ELLPACK form, the offset that ends a row which is shorter than the longest.
constexpr short kNoEntry = -32768;

}  // namespace spmv
