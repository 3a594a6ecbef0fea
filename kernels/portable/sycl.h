#pragma once

#include <sycl/sycl.hpp>

#define SHARED_BYTES 49152  // It may be compiled for NVPTX.

#include "sycl_module.h"

#define KERNEL(name, items, parameters) KERNEL_OF_SHAPE(name, parameters, items)
#define KERNEL_3D(name, x, y, z, parameters)       \
  extern "C" void name##_has_three_dimensions() {} \
  KERNEL_OF_SHAPE(name, parameters, x, y, z)
#define KERNEL_OF_SHAPE(name, parameters, ...)                                                 \
  static inline INLINE void name##_body parameters;                                            \
  extern "C" double name(const assay::SyclLaunch* launch) {                                    \
    return assay::submit<class name##_kernel, name##_body, __VA_ARGS__>(*launch, name##_body); \
  }                                                                                            \
  static inline INLINE void name##_body parameters
#define DEVICE inline INLINE
#define GLOBAL
#define SHARED(Type, name) \
  Type& name = *::sycl::ext::oneapi::group_local_memory_for_overwrite<Type>(gpu::self().get_group())

namespace gpu {

#if __LIBSYCL_MAJOR_VERSION >= 8
template <int Dimensions = 1>
DEVICE sycl::nd_item<Dimensions> self() {
  return sycl::ext::oneapi::this_work_item::get_nd_item<Dimensions>();
}
#else  // Before DPC++ 2025 the query was experimental.
template <int Dimensions = 1>
DEVICE sycl::nd_item<Dimensions> self() {
  return sycl::ext::oneapi::experimental::this_nd_item<Dimensions>();
}
#endif

DEVICE int item() { return self().get_local_id(0); }
DEVICE int group() { return self().get_group(0); }
DEVICE int global_item() { return self().get_global_id(0); }
// SYCL's last dimension is the fastest.
DEVICE int item_along(int axis) { return self<3>().get_local_id(kZ - axis); }
DEVICE int group_along(int axis) { return self<3>().get_group(kZ - axis); }
DEVICE void barrier() { sycl::group_barrier(self().get_group()); }

DEVICE int lanes() { return self().get_sub_group().get_max_local_range()[0]; }
DEVICE int lane() { return self().get_sub_group().get_local_linear_id(); }
DEVICE u32 shuffle_word(u32 word, int mask) {
  return sycl::permute_group_by_xor(self().get_sub_group(), word, mask);
}
DEVICE u32 word_of_lane(u32 word, int lane) {
  return sycl::select_from_group(self().get_sub_group(), word, lane);
}
DEVICE u64 ballot(bool vote) {
  u64 votes = 0;
  sycl::ext::oneapi::group_ballot(self().get_sub_group(), vote).extract_bits(votes);
  return votes;
}

using SharedAtomic = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::work_group,
                                      sycl::access::address_space::local_space>;
using GlobalAtomic = sycl::atomic_ref<float, sycl::memory_order::relaxed, sycl::memory_scope::device,
                                      sycl::access::address_space::global_space>;

DEVICE int shared_add(int* place, int value) { return SharedAtomic(*place).fetch_add(value); }
DEVICE void shared_min(int* place, int value) { SharedAtomic(*place).fetch_min(value); }
DEVICE void shared_max(int* place, int value) { SharedAtomic(*place).fetch_max(value); }
DEVICE void global_add(float* place, float value) { GlobalAtomic(*place).fetch_add(value); }

DEVICE float rsqrt(float x) { return sycl::rsqrt(x); }
DEVICE float exp(float x) { return sycl::exp(x); }

}  // namespace gpu
