#pragma once

#include "device/device.h"

// `which` is what follows the colon in --device, or "".
namespace assay {

inline constexpr const char* kPocl = "Portable Computing Language";

std::unique_ptr<Device> open_cpu(const fs::path& module, const std::string& which);
std::unique_ptr<Device> open_opencl(const fs::path& module, const std::string& which);
std::unique_ptr<Device> open_cuda(const fs::path& module, const std::string& which);
std::unique_ptr<Device> open_ptx_sim(const fs::path& module, const std::string& which);
std::unique_ptr<Device> open_hip(const fs::path& module, const std::string& which);
std::unique_ptr<Device> open_sycl(const fs::path& module, const std::string& which);

}  // namespace assay
