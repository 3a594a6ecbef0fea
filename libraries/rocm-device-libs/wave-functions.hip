// The library's scans and reductions across a wave, of which half is active where it has 64 lanes.
// LAUNCH: --block 32 rand:i32:32:-9999..9999 out:i32:32 out:i32:32
// EXPECT: arg1 == accumulate(arg0)
// EXPECT: arg2 == [min(arg0)] * 32
#include <hip/hip_runtime.h>

extern "C" __device__ int __ockl_wfscan_add_i32(int value, bool is_inclusive);
extern "C" __device__ int __ockl_wfred_min_i32(int value);

__global__ void run(const int* in, int* sums, int* least) {
  sums[threadIdx.x] = __ockl_wfscan_add_i32(in[threadIdx.x], true);
  least[threadIdx.x] = __ockl_wfred_min_i32(in[threadIdx.x]);
}
