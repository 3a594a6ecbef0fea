// Instantiates a device-wide algorithm, with its chain of tuning policies and its decoupled look-back.
// NOT-EXECUTED: the library's host code sets up and launches its kernels
#include <cub/device/device_select.cuh>

struct IsPositive {
  __device__ bool operator()(float value) const { return value > 0; }
};

cudaError_t keep_positive(void* storage, size_t& bytes, const float* in, float* out, int* kept, int count) {
  return cub::DeviceSelect::If(storage, bytes, in, out, kept, count, IsPositive{});
}
