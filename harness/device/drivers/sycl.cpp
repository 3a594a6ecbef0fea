// Runs a shared library that a SYCL compiler built from the portability layer. The SYCL runtime
// picks the device, by ONEAPI_DEVICE_SELECTOR.

#include <cstdlib>

#include "base/error.h"
#include "device/library.h"
#include "device/registry.h"
#include "portable/sycl_interface.h"

namespace assay {
namespace {

Library load(const fs::path& module, const std::string& selector) {
  if (!selector.empty()) setenv("ONEAPI_DEVICE_SELECTOR", selector.c_str(), /*replace=*/1);
  return Library({module});
}

class Sycl final : public Device {
 public:
  Sycl(const fs::path& module, const std::string& which) : module_(load(module, which)) {
    if (!module_ && mentions(module_.why_not(), "cannot open shared object file")) {
      throw DeviceUnavailable("no SYCL runtime: " + module_.why_not());
    }
    if (!module_) throw KernelFault(module_.why_not());
    runtime_ = module_.function<const SyclRuntime*()>("assay_sycl_runtime")();
    const SyclDeviceInfo info = runtime_->open();
    if (info.name == nullptr)
      throw DeviceUnavailable("no SYCL device: " + first_line(runtime_->last_error()));
    traits_ = {.name = std::string("sycl: ") + info.name,
               .shared_bytes = info.shared_bytes,
               .compute_units = info.compute_units,
               .has_double = info.has_double,
               .has_offsets = true};
  }

  void* allocate(std::size_t bytes) override { return runtime_->allocate(bytes); }
  void release(void* handle) override { runtime_->release(handle); }
  void write(Memory to, const void* from) override { copy(to.address(), from, to.bytes); }
  void read(void* to, Memory from) override { copy(to, from.address(), from.bytes); }

  double execute(const Launch& launch) override {
    auto* kernel = reinterpret_cast<double (*)(const SyclLaunch*)>(module_.find(launch.kernel));
    if (kernel == nullptr) throw NoSuchKernel(launch.kernel);
    if ((launch.grid.dimensions() > 1 || launch.block.dimensions() > 1) &&
        module_.find(launch.kernel + "_has_three_dimensions") == nullptr)
      throw Error("the SYCL kernel {} is compiled for one dimension", launch.kernel);
    const std::vector<void*> addresses = launch.argument_addresses();
    const SyclLaunch call{launch.grid.x, launch.block.x, launch.offset,  addresses.size(), addresses.data(),
                          launch.grid.y, launch.grid.z,  launch.block.y, launch.block.z};
    const double seconds = kernel(&call);
    check(launch.kernel);
    return seconds;
  }

 private:
  void check(std::string_view action) const {
    if (*runtime_->last_error() != '\0')
      throw KernelFault(fmt::format("{}: {}", action, runtime_->last_error()));
  }

  void copy(void* to, const void* from, std::size_t bytes) const {
    runtime_->copy(to, from, bytes);
    check("a copy");
  }

  Library module_;
  const SyclRuntime* runtime_ = nullptr;
};

constexpr ModuleFormat kSyclLibrary{
    "a SYCL library",
    [](auto bytes) { return elf_header(bytes).e_type == ET_DYN && mentions(bytes, "assay_sycl_runtime"); }};
const bool kHasSycl = register_device({"sycl", "SELECTOR", {&kSyclLibrary}, open_as<Sycl>});

}  // namespace
}  // namespace assay
