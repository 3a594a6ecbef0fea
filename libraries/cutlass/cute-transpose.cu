// Transposes a tile through swizzled shared memory. All its index arithmetic is worked out in types.
// LAUNCH: --block 64 rand:i32:512 out:i32:512
// EXPECT: arg1 == flat(zip(*rows(arg0, 32)))
#include <cute/tensor.hpp>

using namespace cute;

__global__ void run(const int* in, int* out) {
  using Tile = Shape<_16, _32>;
  __shared__ int staged[size(Tile{})];
  const auto from = make_tensor(make_gmem_ptr(in), Layout<Tile, Stride<_32, _1>>{});
  auto to = make_tensor(make_gmem_ptr(out), Layout<Tile, Stride<_1, _16>>{});
  auto stage = make_tensor(make_smem_ptr(staged), composition(Swizzle<3, 0, 5>{}, from.layout()));
  const Layout<Shape<_2, _32>, Stride<_32, _1>> along_rows;
  const Layout<Shape<_16, _4>> along_columns;
  copy(local_partition(from, along_rows, threadIdx.x), local_partition(stage, along_rows, threadIdx.x));
  __syncthreads();
  copy(local_partition(stage, along_columns, threadIdx.x), local_partition(to, along_columns, threadIdx.x));
}
