#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stdexcept>

#include "base/files.h"
#include "model/launch.h"

// One interface to everything that can run compiled code. A Device is a device with one module
// loaded. Whoever uses one may be crashed or hung by that code, so it is used in a process of its own.
namespace assay {

// This machine cannot run the module: no driver, no device, or the wrong one. Nobody is at fault.
struct DeviceUnavailable : std::runtime_error {
  using runtime_error::runtime_error;
};

// The module needs what the device lacks, such as a routine or an instruction. Others may still run.
struct UnsupportedModule : DeviceUnavailable {
  using DeviceUnavailable::DeviceUnavailable;
};

// The module did not load, or faulted, or computed the wrong thing. The toolchain is at fault.
struct KernelFault : std::runtime_error {
  using runtime_error::runtime_error;
};

// A mistake of whoever names the kernel by hand, and the toolchain's fault otherwise.
struct NoSuchKernel : KernelFault {
  explicit NoSuchKernel(const std::string& name) : KernelFault("the module has no kernel " + name) {}
};

// Throws Error, since only a user names a variable.
[[noreturn]] void fail_for_lack_of_variable(const std::string& name);

// A block of a device's memory, or a part of one.
struct Memory {
  static constexpr std::size_t kAlignment = 256;  // As the GPU drivers give.

  void* handle;  // What a kernel is passed: an address, or OpenCL's handle.
  std::size_t bytes;
  std::size_t offset = 0;

  void* address() const { return static_cast<char*>(handle) + offset; }
};

class GuardedMemory;

struct DeviceTraits {
  std::string name;
  std::size_t shared_bytes = 0;
  std::size_t most_dynamic_shared_bytes = 0;
  int compute_units = 1;
  bool has_double = true;
  bool has_offsets = false;
  bool one_item_groups = false;  // See kernels/portable/portable.h.
  bool is_simulated = false;     // Slow, its times mean nothing, and it checks bounds itself.
  bool is_cuda = false;          // Its memory can be handed to NVIDIA's libraries.
};

class Device {
 public:
  virtual ~Device() = default;

  const DeviceTraits& traits() const { return traits_; }
  // What a simulator has counted over all launches, as metrics.
  const std::map<std::string, double>& counts() const { return counts_; }

  // What a simulated kernel printed in the last launch, even if that failed. Hardware prints for itself.
  virtual std::string printed() const { return ""; }

  // For RawBuffer. The handle is null if there is no room.
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void release(void* handle) = 0;
  // A handle for a kernel, which lasts until its block is released.
  virtual void* handle_of(Memory part) { return part.address(); }
  virtual void write(Memory to, const void* from) = 0;
  virtual void read(void* to, Memory from) = 0;

  // As Array::undefined, for a buffer.
  virtual std::string poison_in(void* /*handle*/) { return ""; }
  // The whole of one of the module's variables. They throw Error if the device cannot reach it.
  virtual std::string read_variable(const std::string& symbol);
  virtual void write_variable(const std::string& symbol, std::string_view bytes);

  // Waits for it, checks the guards of all the buffers among its arguments, and gives its seconds by the
  // device's own timer. Throws KernelFault, DeviceUnavailable, or Error if the call does not fit the kernel.
  double launch(const Launch& launch);

  // The same timer around a library's work on this device.
  virtual double time(const std::function<void()>& work);

 protected:
  // A launch that asks for no more than the traits promise.
  virtual double execute(const Launch& launch) = 0;

  DeviceTraits traits_;
  std::map<std::string, double> counts_;

 private:
  friend GuardedMemory;

  void check_guards(const std::vector<Argument>& arguments) const;

  std::map<const void*, const GuardedMemory*> buffers_;  // By the handle that kernels get.
  std::size_t buffers_made_ = 0;
};

// Throws Error unless the arguments are as many as the kernel's parameters, and as large.
void check_arguments(const Launch& launch, const std::vector<std::size_t>& parameter_sizes);

// `choice` is "", or a kind (see registry.h) with an optional ":which".
// Throws DeviceUnavailable, KernelFault, or Error for a choice that does not fit the module.
std::unique_ptr<Device> open_device(const fs::path& module, const std::string& choice);

// The same, but with no choice made, what no device here can run goes to its format's simulator.
std::unique_ptr<Device> open_device_or_simulator(const fs::path& module, const std::string& choice);

}  // namespace assay
