// Each thread sums the squares of the values in each run of equal keys of its row, and then adds those up.
// LAUNCH: --block 4 rand:i16:48:0..1 rand:i32:48:-999..999 zero:i32:48
// EXPECT: arg2 == flat(accumulate(([sum(v * v for _, v in run)
//   for _, run in groupby(row, lambda item: item[0])] + [0] * 12)[:12])
//   for row in rows(list(zip(arg0, arg1)), 12))
#include "unmarked_guides.h"

// The library itself.
#include <thrust/execution_policy.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>

constexpr int kRow = 12;

struct Square {
  __host__ __device__ int operator()(int value) const { return value * value; }
};

__global__ void run(const short* keys, const int* values, int* sums) {
  const int first = threadIdx.x * kRow;
  thrust::reduce_by_key(thrust::seq, keys + first, keys + first + kRow,
                        thrust::make_transform_iterator(values + first, Square{}),
                        thrust::make_discard_iterator(), sums + first);
  thrust::inclusive_scan(thrust::seq, sums + first, sums + first + kRow, sums + first);
}
