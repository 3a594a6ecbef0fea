#pragma once

#define KERNEL_3D(name, x, y, z, parameters) \
  __kernel __attribute__((reqd_work_group_size(x, y, z))) void name parameters
#define KERNEL(name, items, parameters) KERNEL_3D(name, items, 1, 1, parameters)
#define AND_DYNAMIC_SHARED(...) (__VA_ARGS__, __local uint4 * dynamic_shared)
#define KERNEL_WITH_DYNAMIC_SHARED(name, items, parameters) KERNEL(name, items, AND_DYNAMIC_SHARED parameters)
#define DEVICE inline INLINE
#define GLOBAL __global
#define SHARED(Type, name) __local Type name
#define DYNAMIC_SHARED(Type, name, most) Type* name = (__local Type*)dynamic_shared
#define SHARED_BYTES 65536

namespace gpu {

DEVICE int item() { return get_local_id(0); }
DEVICE int group() { return get_group_id(0); }
DEVICE int global_item() { return get_global_id(0); }
DEVICE int item_along(int axis) { return get_local_id(axis); }
DEVICE int group_along(int axis) { return get_group_id(axis); }
DEVICE void barrier() { ::barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }

// PoCL makes one sub-group of a whole group. It is taken as several, so that code has more than one to join.
constexpr u32 kMostLanes = 32;
DEVICE u32 first_lane() { return get_sub_group_local_id() / kMostLanes * kMostLanes; }

DEVICE int lanes() { return ::min(get_max_sub_group_size(), kMostLanes); }
DEVICE int lane() { return get_sub_group_local_id() % kMostLanes; }
DEVICE u32 shuffle_word(u32 word, int mask) { return sub_group_shuffle_xor(word, static_cast<u32>(mask)); }
DEVICE u32 word_of_lane(u32 word, int lane) { return sub_group_shuffle(word, first_lane() + lane); }
DEVICE u64 ballot(bool vote) {
  const uint4 words = sub_group_ballot(vote);
  const u32 first = first_lane();
  return first == 0 ? words.x : first == 32 ? words.y : first == 64 ? words.z : words.w;
}

DEVICE int shared_add(int* place, int value) { return atomic_add((volatile __local int*)place, value); }
DEVICE void shared_min(int* place, int value) { atomic_min((volatile __local int*)place, value); }
DEVICE void shared_max(int* place, int value) { atomic_max((volatile __local int*)place, value); }

// Atomics on floats are an extension that few devices have.
DEVICE void global_add(float* place, float value) {
  auto* word = (volatile __global u32*)place;
  u32 seen = 0;
  u32 assumed = 0;
  do {
    assumed = seen;
    seen = atomic_cmpxchg(word, assumed, as_uint(as_float(assumed) + value));
  } while (seen != assumed);
}

DEVICE float rsqrt(float x) { return ::rsqrt(x); }
DEVICE float exp(float x) { return ::exp(x); }

}  // namespace gpu
