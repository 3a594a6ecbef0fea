#pragma once

#define KERNEL(name, items, parameters) extern "C" void name parameters
#define KERNEL_3D(name, x, y, z, parameters) KERNEL(name, 1, parameters)
#define DEVICE inline INLINE
#define GLOBAL
#define SHARED(Type, name) alignas(64) Type name
#define SHARED_BYTES 1048576

#include "one_item.h"

namespace gpu {

static thread_local GroupPlace current_group;

// The device calls this on a thread before each group that it runs there.
extern "C" __attribute__((weak)) void assay_enter_group(int group, int grid_x, int grid_y) {
  current_group = {group, grid_x, grid_y};
}

DEVICE int group() { return current_group.number; }
DEVICE int global_item() { return group(); }
DEVICE int group_along(int axis) { return current_group.along(axis); }

DEVICE void global_add(float* place, float value) {
  float seen = 0;
  float sum = 0;
  __atomic_load(place, &seen, __ATOMIC_RELAXED);
  do {
    sum = seen + value;
  } while (!__atomic_compare_exchange(place, &seen, &sum, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
}

DEVICE float rsqrt(float x) { return 1 / __builtin_sqrtf(x); }
DEVICE float exp(float x) { return __builtin_expf(x); }

}  // namespace gpu
