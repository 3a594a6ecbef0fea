#pragma once

#include <functional>
#include <optional>
#include <string>

#include "device/buffer.h"

namespace fft {

constexpr int kBunch = 16;  // A batch is a multiple of this.

// A library's forward transforms of `batch` contiguous rows, in place.
struct Peer {
  std::string name;
  std::function<void()> transform;
};

// FFTW for the cpu, cuFFT for an NVIDIA GPU, if installed. Planning may overwrite the data.
std::optional<Peer> plan_peer(const assay::Device& device, const assay::RawBuffer& data, bool is_double,
                              int length, int batch);

}  // namespace fft
