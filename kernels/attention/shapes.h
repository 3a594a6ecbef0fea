#pragma once

// For the device and the host alike.
namespace attention {

constexpr int kQueries = 32;  // Of a group, which has a team of four items for each.
constexpr int kItems = 4 * kQueries;

// A launch says how many keys shared memory holds at a time: a multiple of those that are scored together.
constexpr int kKeysAtOnce = 4;
constexpr int kMostKeysInTile = 64;

}  // namespace attention
