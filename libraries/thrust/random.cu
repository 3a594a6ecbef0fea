// Jumps ahead in the minimal standard generator, which multiplies by 48271 modulo 2^31 - 1.
// LAUNCH: --block 32 rand:u32:32:1..2000000000 rand:u64:32 out:u32:32
// EXPECT: arg2 == [seed * pow(48271, jump + 1, 2**31 - 1) % (2**31 - 1) for seed, jump in zip(arg0, arg1)]
#include <thrust/random.h>

__global__ void run(const unsigned* seeds, const unsigned long long* jumps, unsigned* out) {
  thrust::minstd_rand engine(seeds[threadIdx.x]);
  engine.discard(jumps[threadIdx.x]);
  out[threadIdx.x] = engine();
}
