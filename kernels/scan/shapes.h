#pragma once

// For the device and the host alike.
namespace scan {

constexpr int kItems = 128;
constexpr int kRun = 4;  // The adjacent elements that an item scans by itself.

}  // namespace scan
