#pragma once

#include <functional>
#include <optional>

#include "device/buffer.h"
#include "testing/kit/peer_library.h"

namespace gemm {

// c = a b, for square matrices of floats.
using Multiply = std::function<void(int size, const assay::RawBuffer& a, const assay::RawBuffer& b,
                                    const assay::RawBuffer& c)>;

// On as many threads as the cpu device has, if that is the device.
inline std::optional<Multiply> open_blas(const assay::Device& device) {
  const auto library = assay::peer_library(device, "libopenblas.so.0");
  if (!library) return std::nullopt;
  library->function<void(int)>("openblas_set_num_threads")(device.traits().compute_units);
  auto* sgemm = library->function<void(int, int, int, int, int, int, float, const void*, int, const void*,
                                       int, float, void*, int)>("cblas_sgemm");
  return [=](int size, auto& a, auto& b, auto& c) {
    constexpr int kByRows = 101;
    constexpr int kNotTransposed = 111;
    sgemm(kByRows, kNotTransposed, kNotTransposed, size, size, size, 1, a.address(), size, b.address(), size,
          0, c.address(), size);
  };
}

}  // namespace gemm
