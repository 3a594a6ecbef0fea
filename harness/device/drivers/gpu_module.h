#pragma once

#include <string>

// Whether a module is for the GPU at hand.
namespace assay {

// These throw DeviceUnavailable if the module is for another GPU. `capability` is 86 for sm_86, and
// `gpu` is like "gfx90a:sramecc+:xnack-".
void check_ptx_target(std::string_view text, int capability);
void check_code_object_target(std::string_view bytes, const std::string& gpu);

}  // namespace assay
