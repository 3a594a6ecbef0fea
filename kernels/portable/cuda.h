#pragma once

#define KERNEL(name, items, parameters) \
  extern "C" __attribute__((global)) __attribute__((launch_bounds(items))) void name parameters
#define KERNEL_3D(name, x, y, z, parameters) KERNEL(name, (x) * (y) * (z), parameters)
#define DEVICE __attribute__((device)) inline INLINE
#define CALLED __attribute__((device, noinline)) inline
#define GLOBAL
#define SHARED(Type, name) __attribute__((shared)) Type name
#define DYNAMIC_SHARED(Type, name, most) extern __attribute__((shared, aligned(16))) Type name[]
#define SHARED_BYTES 49152

namespace gpu {

constexpr u32 kWholeWarp = ~0U;

#ifdef __launch_bounds__  // The SDK's headers are there: go through them and libdevice.

DEVICE int item() { return threadIdx.x; }
DEVICE int group() { return blockIdx.x; }
DEVICE int global_item() { return (blockIdx.x * blockDim.x) + threadIdx.x; }
DEVICE int item_along(int axis) { return axis == kX ? threadIdx.x : axis == kY ? threadIdx.y : threadIdx.z; }
DEVICE int group_along(int axis) { return axis == kX ? blockIdx.x : axis == kY ? blockIdx.y : blockIdx.z; }
DEVICE u32 shuffle_word(u32 word, int mask) { return __shfl_xor_sync(kWholeWarp, word, mask); }
DEVICE u32 word_of_lane(u32 word, int lane) { return __shfl_sync(kWholeWarp, word, lane); }
DEVICE u64 ballot(bool vote) { return __ballot_sync(kWholeWarp, vote); }
DEVICE int shared_add(int* place, int value) { return atomicAdd(place, value); }
DEVICE void shared_min(int* place, int value) { atomicMin(place, value); }
DEVICE void shared_max(int* place, int value) { atomicMax(place, value); }
DEVICE void global_add(float* place, float value) { atomicAdd(place, value); }
DEVICE float rsqrt(float x) { return rsqrtf(x); }
DEVICE float exp(float x) { return expf(x); }

#else

DEVICE int item() { return __nvvm_read_ptx_sreg_tid_x(); }
DEVICE int group() { return __nvvm_read_ptx_sreg_ctaid_x(); }
DEVICE int global_item() { return (group() * __nvvm_read_ptx_sreg_ntid_x()) + item(); }
DEVICE int item_along(int axis) {
  return axis == kX ? item() : axis == kY ? __nvvm_read_ptx_sreg_tid_y() : __nvvm_read_ptx_sreg_tid_z();
}
DEVICE int group_along(int axis) {
  return axis == kX ? group() : axis == kY ? __nvvm_read_ptx_sreg_ctaid_y() : __nvvm_read_ptx_sreg_ctaid_z();
}
DEVICE u32 shuffle_word(u32 word, int mask) { return __nvvm_shfl_sync_bfly_i32(kWholeWarp, word, mask, 31); }
DEVICE u32 word_of_lane(u32 word, int lane) { return __nvvm_shfl_sync_idx_i32(kWholeWarp, word, lane, 31); }
DEVICE u64 ballot(bool vote) { return __nvvm_vote_ballot_sync(kWholeWarp, vote); }
DEVICE int shared_add(int* place, int value) { return __nvvm_atom_add_gen_i(place, value); }
DEVICE void shared_min(int* place, int value) { __nvvm_atom_min_gen_i(place, value); }
DEVICE void shared_max(int* place, int value) { __nvvm_atom_max_gen_i(place, value); }
DEVICE void global_add(float* place, float value) { __nvvm_atom_add_gen_f(place, value); }
DEVICE float rsqrt(float x) { return __nvvm_rsqrt_approx_f(x); }
DEVICE float exp(float x) { return __nvvm_ex2_approx_f(x * 1.442695041F); }

#endif

DEVICE void barrier() { __syncthreads(); }
DEVICE int lanes() { return 32; }
DEVICE int lane() { return item() & 31; }

}  // namespace gpu
