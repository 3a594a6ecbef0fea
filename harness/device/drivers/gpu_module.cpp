#include "device/drivers/gpu_module.h"

#include "base/regex.h"
#include "device/device.h"

namespace assay {

void check_ptx_target(std::string_view text, int capability) {
  const auto parts = Regex(R"((?m)^\s*\.target\s+(?:sm|compute)_(\d{2,3})([af]?))").groups(text);
  if (!parts) return;
  const int target = std::stoi(parts->at(1));
  const std::string& suffix = parts->at(2);
  // A family is a major version, but for sm_101, which later became sm_110.
  const auto family = [](int version) { return version == 101 ? 11 : version / 10; };
  const bool runs = suffix == "a"
                        ? capability == target
                        : capability >= target && (suffix.empty() || family(capability) == family(target));
  if (!runs)
    throw DeviceUnavailable(
        fmt::format("built for sm_{}{}, and the GPU is sm_{}", target, suffix, capability));
}

void check_code_object_target(std::string_view bytes, const std::string& gpu) {
  const std::string target = Regex(R"(amdhsa-\w*-(gfx[-0-9a-z]+(?::(?:sramecc|xnack)[-+])*))").capture(bytes);
  // Which processors a generic target covers is left to the runtime. A feature that is not named may be
  // either way.
  for (const std::string& demand : split(target, ':')) {
    if (!demand.ends_with("-generic") && !contains(split(gpu, ':'), demand))
      throw DeviceUnavailable(fmt::format("built for {}, and the GPU is {}", target, gpu));
  }
}

}  // namespace assay
