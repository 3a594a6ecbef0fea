// A bitonic sort of 16-bit keys in each group of 16 lanes, and the largest of each group by a reduction.
// LAUNCH: --block 64 rand:i16:64 out:i16:64 out:i32:4
// EXPECT: rows(arg1, 16) == map(sorted, rows(arg0, 16))
// EXPECT: arg2 == map(max, rows(arg0, 16))
#include <rocprim/warp/warp_reduce.hpp>
#include <rocprim/warp/warp_sort.hpp>

constexpr int kLanes = 16;

__global__ __launch_bounds__(64) void run(const short* in, short* sorted, int* largest) {
  using Reduce = rocprim::warp_reduce<int, kLanes>;
  __shared__ Reduce::storage_type storage[64 / kLanes];
  short key = in[threadIdx.x];
  int most = 0;
  Reduce().reduce(key, most, storage[threadIdx.x / kLanes], rocprim::maximum<int>());
  if (threadIdx.x % kLanes == 0) largest[threadIdx.x / kLanes] = most;
  rocprim::warp_sort<short, kLanes>().sort(key);
  sorted[threadIdx.x] = key;
}
