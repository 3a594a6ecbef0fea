#pragma once

// What the targets share whose groups have one item.

#define ONE_ITEM_GROUPS

namespace gpu {

struct GroupPlace {
  int number;  // With x fastest.
  int grid_x, grid_y;

  DEVICE int along(int axis) const {
    return axis == kX ? number % grid_x : axis == kY ? number / grid_x % grid_y : number / grid_x / grid_y;
  }
};

DEVICE int item() { return 0; }
DEVICE int item_along(int /*axis*/) { return 0; }
DEVICE void barrier() {}

DEVICE int lanes() { return 1; }
DEVICE int lane() { return 0; }
DEVICE u32 shuffle_word(u32 word, int /*mask*/) { return word; }
DEVICE u32 word_of_lane(u32 word, int /*lane*/) { return word; }
DEVICE u64 ballot(bool vote) { return vote ? 1 : 0; }

DEVICE int shared_add(int* place, int value) { return (*place += value) - value; }
DEVICE void shared_min(int* place, int value) { *place = value < *place ? value : *place; }
DEVICE void shared_max(int* place, int value) { *place = value > *place ? value : *place; }

}  // namespace gpu
