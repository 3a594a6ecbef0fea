#pragma once

#include <functional>
#include <optional>

#include "device/buffer.h"
#include "testing/kit/family.h"

namespace reduce {

// Reads `data` on the host with as many threads as the cpu device has, doing next to nothing with it, by the
// fastest of several loops. `bytes` is a multiple of 4 MiB.
assay::Workload read_bandwidth(assay::Device& device, const assay::RawBuffer& data, std::size_t bytes);

// CUB's sum or max of floats into `result`, if bench/runtime/cub_peer.cu was built for this run.
std::optional<std::function<void()>> plan_cub(bool is_max, const assay::RawBuffer& data, std::size_t length,
                                              const assay::RawBuffer& result);

}  // namespace reduce
