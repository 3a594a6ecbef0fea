// Finds the first place of the largest value, and sums in 64 bits, over a block that is only partly filled.
// LAUNCH: --block 128 rand:i32:128 i32:101 out:i32:2 out:i64:1
// EXPECT: arg2 == [arg0.index(max(arg0[:101])), max(arg0[:101])]
// EXPECT: arg3 == [sum(arg0[:101])]
#include <cub/block/block_reduce.cuh>

__global__ void run(const int* in, int count, int* largest, long long* total) {
  using Place = cub::KeyValuePair<int, int>;
  using Search = cub::BlockReduce<Place, 128>;
  using Sum = cub::BlockReduce<long long, 128>;
  __shared__ Search::TempStorage for_search;
  __shared__ Sum::TempStorage for_sum;
  const Place best = Search(for_search).Reduce(Place(threadIdx.x, in[threadIdx.x]), cub::ArgMax(), count);
  const long long sum = Sum(for_sum).Sum(in[threadIdx.x], count);
  if (threadIdx.x != 0) return;
  largest[0] = best.key;
  largest[1] = best.value;
  *total = sum;
}
