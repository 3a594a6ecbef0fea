#pragma once

#define KERNEL(name, items, parameters) \
  __kernel __attribute__((reqd_work_group_size(items, 1, 1))) void name parameters
#define DEVICE inline INLINE
#define GLOBAL __global
#define SHARED(Type, name) __local Type name
#define SHARED_BYTES 65536

namespace gpu {

DEVICE int item() { return get_local_id(0); }
DEVICE int group() { return get_group_id(0); }
DEVICE int global_item() { return get_global_id(0); }
DEVICE void barrier() { ::barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }

DEVICE int lanes() { return get_max_sub_group_size(); }
DEVICE int lane() { return get_sub_group_local_id(); }
DEVICE u32 shuffle_word(u32 word, int mask) { return sub_group_shuffle_xor(word, static_cast<u32>(mask)); }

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
