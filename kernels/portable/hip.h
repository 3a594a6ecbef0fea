#pragma once

#define KERNEL(name, items, parameters) \
  extern "C" __attribute__((global, amdgpu_flat_work_group_size(items, items))) void name parameters
#define KERNEL_3D(name, x, y, z, parameters) KERNEL(name, (x) * (y) * (z), parameters)
#define DEVICE __attribute__((device)) inline INLINE
#define CALLED __attribute__((device, noinline)) inline
#define GLOBAL
#define SHARED(Type, name) __attribute__((shared)) Type name
#define DYNAMIC_SHARED(Type, name, most) extern __attribute__((shared, aligned(16))) Type name[]
#define SHARED_BYTES 65536

namespace gpu {

DEVICE int item() { return __builtin_amdgcn_workitem_id_x(); }
DEVICE int group() { return __builtin_amdgcn_workgroup_id_x(); }
DEVICE int global_item() { return (group() * __builtin_amdgcn_workgroup_size_x()) + item(); }
DEVICE int item_along(int axis) {
  return axis == kX   ? item()
         : axis == kY ? __builtin_amdgcn_workitem_id_y()
                      : __builtin_amdgcn_workitem_id_z();
}
DEVICE int group_along(int axis) {
  return axis == kX   ? group()
         : axis == kY ? __builtin_amdgcn_workgroup_id_y()
                      : __builtin_amdgcn_workgroup_id_z();
}

DEVICE void barrier() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

#if __has_builtin(__builtin_amdgcn_wavefrontsize)
DEVICE int wave_size() { return __builtin_amdgcn_wavefrontsize(); }
#else
DEVICE int wave_size() { return __AMDGCN_WAVEFRONT_SIZE; }
#endif

// There ds_bpermute does not reach from one half of a wave of 64 to the other.
#if defined(__GFX10__) || defined(__GFX11__)
DEVICE int lanes() { return 32; }
#else
DEVICE int lanes() { return wave_size(); }
#endif
DEVICE int lane() { return item() & (lanes() - 1); }
DEVICE u32 word_of_lane(u32 word, int lane) { return __builtin_amdgcn_ds_bpermute(lane * 4, word); }
DEVICE u32 shuffle_word(u32 word, int mask) { return word_of_lane(word, lane() ^ mask); }

DEVICE u64 ballot(bool vote) {
#if __has_builtin(__builtin_amdgcn_ballot_w64)
  const u64 of_wave = __builtin_amdgcn_ballot_w64(vote);
#elif __has_builtin(__builtin_amdgcn_ballot_w32)
  const u64 of_wave = __builtin_amdgcn_ballot_w32(vote);
#else
  constexpr int kNotEqual = 33;
  const u64 of_wave = __builtin_amdgcn_uicmp(vote, 0, kNotEqual);
#endif
  return lanes() == wave_size() ? of_wave : static_cast<u32>(of_wave >> (item() & 32));
}

DEVICE int shared_add(int* place, int value) { return __atomic_fetch_add(place, value, __ATOMIC_RELAXED); }
DEVICE void shared_min(int* place, int value) { __atomic_fetch_min(place, value, __ATOMIC_RELAXED); }
DEVICE void shared_max(int* place, int value) { __atomic_fetch_max(place, value, __ATOMIC_RELAXED); }
DEVICE void global_add(float* place, float value) { __atomic_fetch_add(place, value, __ATOMIC_RELAXED); }

DEVICE float rsqrt(float x) { return __builtin_amdgcn_rsqf(x); }
DEVICE float exp(float x) { return __builtin_expf(x); }

}  // namespace gpu
