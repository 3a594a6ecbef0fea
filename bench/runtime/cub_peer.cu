// CUB's reductions, as a peer for `assay bench runtime`. CUB is headers only, so this is built by nvcc.

#include <cub/device/device_reduce.cuh>

extern "C" void assay_cub_reduce(bool is_max, const float* in, int length, float* out) {
  // Allocated by the first call, which is not timed. A failure leaves `out` poisoned.
  static void* scratch = nullptr;
  static size_t scratch_bytes = 0;
  const auto reduce = [&](void* room, size_t& bytes) {
    return is_max ? cub::DeviceReduce::Max(room, bytes, in, out, length)
                  : cub::DeviceReduce::Sum(room, bytes, in, out, length);
  };
  size_t needed = 0;
  reduce(nullptr, needed);
  if (needed > scratch_bytes) {
    cudaFree(scratch);
    cudaMalloc(&scratch, needed);
    scratch_bytes = needed;
  }
  reduce(scratch, needed);
}
