// Counts bytes, which are loaded through a transposition in shared memory.
// LAUNCH: --block 64 rand:u8:512:0..47 out:u32:48
// EXPECT: arg1 == [arg0.count(value) for value in range(48)]
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_load.cuh>

constexpr int kThreads = 64, kEach = 8, kBins = 48;

__global__ void run(const unsigned char* in, unsigned* out) {
  using Load = cub::BlockLoad<unsigned char, kThreads, kEach, cub::BLOCK_LOAD_TRANSPOSE>;
  using Histogram = cub::BlockHistogram<unsigned char, kThreads, kEach, kBins, cub::BLOCK_HISTO_ATOMIC>;
  __shared__ Load::TempStorage for_load;
  __shared__ Histogram::TempStorage for_histogram;
  __shared__ unsigned counts[kBins];
  unsigned char samples[kEach];
  Load(for_load).Load(in, samples);
  Histogram(for_histogram).Histogram(samples, counts);
  __syncthreads();
  if (threadIdx.x < kBins) out[threadIdx.x] = counts[threadIdx.x];
}
