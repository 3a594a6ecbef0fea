#pragma once

// The one layer between the kernels and their six targets. It needs no SDK and no library header.
//
// A kernel is written for a group of gpu::group_size<N> items. On the CPU that is one item, so a
// barrier costs nothing and the loops that spread work over a group become loops to vectorise.
//
// Each target defines:
//   KERNEL(name, items, (parameters)) { ... }   an entry point, for groups of that size
//   KERNEL_3D(name, x, y, z, (parameters))      the same, for groups of that shape
//   DEVICE                                      before every other function
//   CALLED                                      in its place, for one that must not be inlined
//   GLOBAL                                      before the type that a kernel's parameter points to
//   SHARED(Type, name)                          the group's memory; only in the body of a KERNEL
//   SHARED_BYTES                                how much of it a kernel may ask for
//   DYNAMIC_SHARED(Type, name, most)            an array that the launch sizes, or else of `most`; only in
//                                               the body of a KERNEL_WITH_DYNAMIC_SHARED
// and in namespace gpu:
//   item(), group(), global_item()              the last includes the launch's offset
//   item_along(axis), group_along(axis)         in their place in a KERNEL_3D, which has no sub-groups
//   barrier()                                   orders shared and global memory in the group
//   lanes(), lane(), shuffle_word(word, mask)   the sub-group, a power of two of adjacent items
//   word_of_lane(word, lane), ballot(vote)      the ballot has a bit for each lane
//   shared_add, shared_min, shared_max          atomic on an int; the first gives the old value
//   global_add                                  atomic on a float
//   rsqrt, exp                                  on floats, to 4 ulp or better near 1
// A whole group must come to a shuffle or a ballot together. packed.h adds arithmetic on parts of words.

using i8 = signed char;
using i16 = short;
using i32 = int;
using i64 = long;
using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long;
using f32 = float;
using f64 = double;

#define UNROLL _Pragma("unroll")

// At -O0 the calls stay, and exercise each target's calling convention.
#if defined(__clang__) && !defined(__OPTIMIZE__)
#define INLINE
#else
#define INLINE __attribute__((always_inline))
#endif

namespace gpu {
constexpr int kX = 0, kY = 1, kZ = 2;
}

#if defined(SYCL_LANGUAGE_VERSION)
#include "sycl.h"
#elif defined(__HIP__)
#include "hip.h"
#elif defined(__CUDA__) || defined(__CUDACC__)
#include "cuda.h"
#elif defined(__OPENCL_CPP_VERSION__)
#include "opencl.h"
#elif defined(ASSAY_OPENMP_TARGET)
#include "openmp.h"
#else
#include "cpu.h"
#endif

#ifndef CALLED
#define CALLED inline __attribute__((noinline))
#endif
#ifndef DYNAMIC_SHARED
#define DYNAMIC_SHARED(Type, name, most) \
  struct name##_array {                  \
    Type of[most];                       \
  };                                     \
  SHARED(name##_array, name##_storage);  \
  Type* name = name##_storage.of
#endif
#ifndef KERNEL_WITH_DYNAMIC_SHARED
#define KERNEL_WITH_DYNAMIC_SHARED KERNEL
#endif

namespace gpu {

#ifdef ONE_ITEM_GROUPS
constexpr bool kOneItem = true;
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety) interleave(disable) unroll(disable)")
#else
#define INDEPENDENT
constexpr bool kOneItem = false;
#endif

template <int Wanted>
constexpr int group_size = kOneItem ? 1 : Wanted;

template <typename T>
DEVICE T min(T a, T b) {
  return b < a ? b : a;
}

template <typename T>
DEVICE T max(T a, T b) {
  return a < b ? b : a;
}

template <typename T>
DEVICE T abs(T a) {
  return a < 0 ? -a : a;
}

// The value of the lane whose number differs from this one's in the bits of `mask`.
template <typename T>
DEVICE T shuffle_xor(T value, int mask) {
  constexpr int kWords = (sizeof(T) + 3) / 4;
  union {
    T value;
    u32 words[kWords];
  } parts{};
  parts.value = value;
  UNROLL for (int word = 0; word < kWords; ++word) parts.words[word] = shuffle_word(parts.words[word], mask);
  return parts.value;
}

// The sum over each few adjacent items, which all of them get. Every target has sub-groups of four or more.
constexpr int kTeam = group_size<4>;

template <typename T>
DEVICE T team_sum(T value) {
  UNROLL for (int mask = 1; mask < kTeam; mask *= 2) value += shuffle_xor(value, mask);
  return value;
}

DEVICE u32 of_lane(u32 value, int lane) { return word_of_lane(value, lane); }
DEVICE u64 of_lane(u64 value, int lane) {
  const u64 high = word_of_lane(value >> 32, lane);
  return high << 32 | word_of_lane(value, lane);
}

#ifdef __NVCC__
DEVICE int popcount(u64 bits) { return __popcll(bits); }
#else
DEVICE int popcount(u64 bits) { return __builtin_popcountl(bits); }
#endif

// How many of a ballot's votes are those of lower lanes than this one.
DEVICE int votes_below(u64 votes) { return popcount(votes & ((u64{1} << lane()) - 1)); }

// Spreads an A x B x C space over a group, C fastest, and calls body(slot, a, b, c) for this item's
// points. `slot` counts them, to index what the item keeps in registers. No call may depend on another.
template <int Items, int A, int B, int C, typename Body>
DEVICE void for_each_point(Body body) {
  static_assert(A * B * C % Items == 0, "every item takes the same number of points");
  if constexpr (!kOneItem) {
    UNROLL for (int slot = 0; slot < A * B * C / Items; ++slot) {
      const u32 point = (slot * Items) + item();
      body(slot, point / (B * C), point / C % B, point % C);
    }
  } else if constexpr (C == 1 && A * B > 1) {
    for_each_point<1, 1, A, B>([&](int slot, int, int a, int b) INLINE { body(slot, a, b, 0); });
  } else {
    for (int a = 0; a < A; ++a) {
      for (int b = 0; b < B; ++b) {
        INDEPENDENT for (int c = 0; c < C; ++c) body((((a * B) + b) * C) + c, a, b, c);
      }
    }
  }
}

}  // namespace gpu
