#pragma once

#include "model/results.h"

namespace assay {

// The warps that one multiprocessor holds, as the kernel's registers and static shared memory allow, with the
// best size of block up to `most_threads`; or with `required_threads`, unless that is 0. Nothing for a
// processor that is not known here.
std::optional<int> cuda_occupancy(const std::string& processor, const Metrics& kernel,
                                  std::size_t required_threads, std::size_t most_threads);

}  // namespace assay
