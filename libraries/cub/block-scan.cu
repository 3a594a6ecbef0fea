// Composes affine maps, which do not commute, so the scan must keep its operands in order.
// LAUNCH: --block 96 rand:u32:192 out:u32:192
// EXPECT: map(tuple, rows(arg1, 2)) == accumulate(map(tuple, rows(arg0, 2)),
//   lambda f, g: (f[0] * (g[0] | 1) % 2**32, (f[1] * (g[0] | 1) + g[1]) % 2**32))
#include <cub/block/block_scan.cuh>

struct Affine {
  unsigned factor, offset;
};

struct Then {
  __device__ Affine operator()(Affine first, Affine second) const {
    return {first.factor * second.factor, first.offset * second.factor + second.offset};
  }
};

__global__ void run(const Affine* in, Affine* out) {
  using Scan = cub::BlockScan<Affine, 96, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ Scan::TempStorage storage;
  Affine own = in[threadIdx.x];
  // An even factor would soon clear every bit.
  if (threadIdx.x > 0) own.factor |= 1;
  Scan(storage).InclusiveScan(own, out[threadIdx.x], Then{});
}
