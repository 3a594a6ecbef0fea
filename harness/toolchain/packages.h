#pragma once

#include "base/files.h"
#include "base/text.h"

// The pinned libraries that device code is compiled against or timed beside, which the catalog lists as
// packages.
namespace assay {

// The folder above its `include` or `lib`. It is installed on first use, unless ASSAY_PACKAGE_<NAME> names a
// copy. Throws Error if it cannot be had.
fs::path package_prefix(const std::string& name);

// That give clang the pinned device libraries of ROCm, and its pinned headers.
Strings pinned_rocm_libraries();
Strings pinned_hip_headers(int wave_size);

int usual_wave_size(const std::string& processor);

}  // namespace assay
