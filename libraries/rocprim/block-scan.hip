// An exclusive sum of 64-bit values, which cross the lanes in halves.
// LAUNCH: --block 192 rand:i32:192 out:i64:192
// EXPECT: arg1 == accumulate(arg0[:-1], initial=7)
#include <rocprim/block/block_scan.hpp>

constexpr int kThreads = 192;

__global__ __launch_bounds__(kThreads) void run(const int* in, long* out) {
  using Scan = rocprim::block_scan<long, kThreads>;
  __shared__ Scan::storage_type storage;
  Scan().exclusive_scan(long{in[threadIdx.x]}, out[threadIdx.x], 7L, storage);
}
