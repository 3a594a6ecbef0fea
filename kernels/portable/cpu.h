#pragma once

#define ONE_ITEM_GROUPS
#define KERNEL(name, items, parameters) extern "C" void name parameters
#define DEVICE inline INLINE
#define GLOBAL
#define SHARED(Type, name) alignas(64) Type name
#define SHARED_BYTES 1048576

namespace gpu {

static thread_local int current_group;

// The device calls this on a thread before each group that it runs there.
extern "C" __attribute__((weak)) void assay_enter_group(int group) { current_group = group; }

DEVICE int item() { return 0; }
DEVICE int group() { return current_group; }
DEVICE int global_item() { return current_group; }
DEVICE void barrier() {}

DEVICE int lanes() { return 1; }
DEVICE int lane() { return 0; }
DEVICE u32 shuffle_word(u32 word, int /*mask*/) { return word; }

DEVICE int shared_add(int* place, int value) { return (*place += value) - value; }
DEVICE void shared_min(int* place, int value) { *place = value < *place ? value : *place; }
DEVICE void shared_max(int* place, int value) { *place = value > *place ? value : *place; }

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
