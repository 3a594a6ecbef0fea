// Stages a copy through shared memory, behind a barrier that counts its completion.
// NOT-EXECUTED: the simulator has no asynchronous copies
#include <cooperative_groups.h>

#include <cuda/barrier>

__global__ void run(const float4* in, float* out) {
  using Barrier = cuda::barrier<cuda::thread_scope_block>;
  __shared__ float4 tile[128];
  alignas(Barrier) __shared__ char storage[sizeof(Barrier)];
  const auto block = cooperative_groups::this_thread_block();
  auto* barrier = reinterpret_cast<Barrier*>(storage);
  if (block.thread_rank() == 0) init(barrier, block.size());
  block.sync();
  cuda::memcpy_async(block, tile, in, cuda::aligned_size_t<16>(sizeof tile), *barrier);
  barrier->arrive_and_wait();
  out[threadIdx.x] = tile[127 - threadIdx.x].y;
}
