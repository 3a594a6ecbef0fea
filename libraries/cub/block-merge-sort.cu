// Sorts doubles by their magnitude, with a comparison of its own and an odd number of them in each thread.
// LAUNCH: --block 64 rand:f64:192 out:f64:192
// EXPECT: arg1 == sorted(arg0, key=abs)
#include <cub/block/block_load.cuh>
#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_store.cuh>

constexpr int kThreads = 64, kEach = 3;

__global__ void run(const double* in, double* out) {
  using Sort = cub::BlockMergeSort<double, kThreads, kEach>;
  __shared__ Sort::TempStorage storage;
  double keys[kEach];
  cub::LoadDirectBlocked(threadIdx.x, in, keys);
  Sort(storage).Sort(keys, [](double left, double right) { return fabs(left) < fabs(right); });
  cub::StoreDirectBlocked(threadIdx.x, out, keys);
}
