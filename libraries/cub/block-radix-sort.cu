// Sorts signed keys with their places. The sort is stable, so equal keys keep their order.
// LAUNCH: --block 64 rand:i32:256:-40..40 out:i32:256 out:u16:256
// EXPECT: zip(arg1, arg2) == sorted(zip(arg0, range(256)))
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_store.cuh>

constexpr int kThreads = 64, kEach = 4;

__global__ void run(const int* in, int* sorted, unsigned short* places) {
  using Sort = cub::BlockRadixSort<int, kThreads, kEach, unsigned short>;
  __shared__ Sort::TempStorage storage;
  int keys[kEach];
  unsigned short own_places[kEach];
  cub::LoadDirectBlocked(threadIdx.x, in, keys);
  for (int item = 0; item < kEach; ++item) own_places[item] = threadIdx.x * kEach + item;
  Sort(storage).Sort(keys, own_places);
  cub::StoreDirectBlocked(threadIdx.x, sorted, keys);
  cub::StoreDirectBlocked(threadIdx.x, places, own_places);
}
