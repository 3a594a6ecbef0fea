// Atomics of three widths from two blocks. The library builds the narrow one from a loop on a whole word.
// LAUNCH: --grid 2 --block 48 rand:i32:96 buf:i32:-2147483648 zero:i64:1 zero:u8:4
// EXPECT: arg1 + arg2 == [max(arg0), sum(arg0)]
// EXPECT: arg3 == [sum(arg0[lane::4]) % 256 for lane in range(4)]
#include <cuda/atomic>

template <typename T>
using Atomic = cuda::atomic_ref<T, cuda::thread_scope_device>;

__global__ void run(const int* in, int* largest, long long* total, unsigned char* lanes) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  Atomic<int>(*largest).fetch_max(in[index]);
  Atomic<long long>(*total).fetch_add(in[index], cuda::memory_order_relaxed);
  Atomic<unsigned char>(lanes[index % 4]).fetch_add(in[index], cuda::memory_order_acq_rel);
}
