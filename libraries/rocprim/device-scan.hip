// Instantiates a device-wide scan, with its look-back state and its configuration for each processor.
// NOT-EXECUTED: the library's host code sets up and launches its kernels
#include <iostream>
#include <rocprim/device/device_scan.hpp>

hipError_t running_maximum(void* storage, size_t& bytes, const double* in, double* out, size_t count) {
  return rocprim::inclusive_scan(storage, bytes, in, out, count, rocprim::maximum<double>());
}
