#include "testing/kit/family.h"

#include <map>

#include "base/error.h"
#include "base/text.h"

namespace assay {
namespace {

std::map<std::string, Family>& families() {
  static std::map<std::string, Family> registered;
  return registered;
}

}  // namespace

std::function<double()> launching(Device& device, std::vector<Launch> launches,
                                  std::vector<RawBuffer> buffers) {
  return [&device, launches = std::move(launches), buffers = std::move(buffers)] {
    double seconds = 0;
    for (const Launch& launch : launches) seconds += device.launch(launch);
    return seconds;
  };
}

bool register_family(Family family) { return families().emplace(family.name, family).second; }

const Family& family_named(const std::string& name) {
  const auto found = families().find(name);
  if (found == families().end()) throw Error("no kernel family is named '{}'", name);
  return found->second;
}

bool is_core_family(const std::string& name) {
  return families().contains(name) && families().at(name).is_core;
}

Execution verify_family(const Family& family, Device& device) {
  Strings skipped;
  int passed = 0;
  const Checks checks = family.checks(device);
  for (const auto& [name, prepare] : checks) {
    try {
      const Workload workload = prepare();
      workload.run();
      workload.verify();
      ++passed;
    } catch (const DeviceUnavailable& absence) {
      if (!contains(skipped, absence.what())) skipped.emplace_back(absence.what());
    } catch (const std::runtime_error& fault) {
      // Here a call that does not fit the kernel is the toolchain's doing too.
      throw KernelFault(fmt::format("{}: {}", name, fault.what()));
    }
  }
  return {device.traits().name, device.traits().is_simulated, passed, static_cast<int>(checks.size()),
          join(skipped, "; ")};
}

void require(const Device& device, bool needs_double, std::size_t shared_bytes) {
  if (needs_double && !device.traits().has_double)
    throw DeviceUnavailable("the device has no double precision");
  if (shared_bytes > device.traits().shared_bytes) {
    throw DeviceUnavailable(fmt::format("some need {} KB of shared memory", shared_bytes >> 10));
  }
}

}  // namespace assay
