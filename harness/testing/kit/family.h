#pragma once

#include <functional>
#include <string>
#include <vector>

#include "device/buffer.h"
#include "device/device.h"
#include "model/execution.h"

// What the host side of a kernel family (kernels/NAME/host.cpp) gives the harness.
namespace assay {

// Work that is ready to go: its inputs are on the device, and its outputs poisoned.
struct Workload {
  std::function<double()> run;   // Gives the seconds that it took.
  std::function<void()> verify;  // Of the first run, or of the first after a refresh. Throws KernelFault.
  // Restores what runs wear out, such as data that is transformed in place. Called now and then.
  std::function<void()> refresh = [] {};
};

// A `run` that makes these launches in turn. It keeps the buffers, which a launch knows only by their
// addresses.
std::function<double()> launching(Device& device, std::vector<Launch> launches,
                                  std::vector<RawBuffer> buffers);

enum class Unit : std::uint8_t { kFlops, kBytes, kEvents };

// A kernel at a realistic size, and the peers that do the same work beside it.
struct Contest {
  struct Entrant {
    std::string peer;  // "" is the kernel.
    Workload workload;
  };

  Unit unit;
  double amount;  // In one run.
  std::vector<Entrant> entrants;
};

template <typename Prepared>
struct Trial {
  std::string name;
  std::function<Prepared()> prepare;  // May throw DeviceUnavailable, which skips this trial alone.
};

using Checks = std::vector<Trial<Workload>>;
using Contests = std::vector<Trial<Contest>>;

struct Family {
  std::string name;                       // Of its folder.
  std::vector<std::string> (*kernels)();  // Those that every target's module must have.
  Checks (*checks)(Device&);
  Contests (*contests)(Device&);       // Null if there is nothing worth timing.
  const char* peer_package = nullptr;  // Of the catalog: see peer_library.h.
  bool is_core = false;  // A default run has more variants of it, and its compile time is a usual workload.
};

// For a static initialiser in host.cpp, so that nothing outside its folder names a family.
bool register_family(Family family);

// Throws Error.
const Family& family_named(const std::string& name);

bool is_core_family(const std::string& name);

// Runs and verifies all its checks, as far as the device can. Throws KernelFault.
Execution verify_family(const Family& family, Device& device);

// The size of group to launch a kernel with that was written for `wanted`.
inline std::size_t group_size(const Device& device, std::size_t wanted) {
  return device.traits().one_item_groups ? 1 : wanted;
}

inline Extent group_shape(const Device& device, Extent wanted) {
  return device.traits().one_item_groups ? 1 : wanted;
}

// The bytes to launch with, for a DYNAMIC_SHARED array of that many. Some targets have a fixed one instead.
inline std::size_t dynamic_shared(const Device& device, std::size_t wanted) {
  return device.traits().most_dynamic_shared_bytes == 0 ? 0 : wanted;
}

// For a contest, whose data should not fit in the caches of a large device either.
inline bool is_large(const Device& device) { return device.traits().compute_units > 32; }

inline std::size_t divide_up(std::size_t amount, std::size_t by) { return (amount + by - 1) / by; }

// Throws DeviceUnavailable unless the device has what a trial needs.
void require(const Device& device, bool needs_double, std::size_t shared_bytes = 0);

}  // namespace assay
