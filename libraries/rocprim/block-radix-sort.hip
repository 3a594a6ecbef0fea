// Sorts floats downwards, which the library does on their bits.
// LAUNCH: --block 128 rand:f32:256 out:f32:256
// EXPECT: arg1 == sorted(arg0, reverse=True)
#include <rocprim/block/block_load_func.hpp>
#include <rocprim/block/block_radix_sort.hpp>
#include <rocprim/block/block_store_func.hpp>

constexpr int kThreads = 128, kEach = 2;

__global__ __launch_bounds__(kThreads) void run(const float* in, float* out) {
  using Sort = rocprim::block_radix_sort<float, kThreads, kEach>;
  __shared__ Sort::storage_type storage;
  float keys[kEach];
  rocprim::block_load_direct_blocked(threadIdx.x, in, keys);
  Sort().sort_desc(keys, storage);
  rocprim::block_store_direct_blocked(threadIdx.x, out, keys);
}
