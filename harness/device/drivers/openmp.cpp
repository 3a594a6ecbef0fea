// Runs a shared library that an OpenMP compiler built from the portability layer, on the default device of
// the offload runtime that the library links.

#include <cstdlib>

#include "base/error.h"
#include "device/library.h"
#include "device/registry.h"

namespace assay {
namespace {

constexpr const char* kProbe = "assay_openmp_offloads";

Library load(const fs::path& module) {
  // Otherwise a region that the runtime cannot launch is run on the host, and says nothing of the device's
  // code.
  setenv("OMP_TARGET_OFFLOAD", "mandatory", /*replace=*/1);
  setenv("KMP_WARNINGS", "off", /*replace=*/0);  // Of having fewer cores than teams.
  return Library({module});
}

class OpenMp final : public Device {
 public:
  OpenMp(const fs::path& module, const std::string& which) : module_(load(module)) {
    if (!which.empty()) throw Error("choose the device of openmp with OMP_DEFAULT_DEVICE");
    if (!module_ && mentions(module_.why_not(), "cannot open shared object file"))
      throw DeviceUnavailable("no OpenMP runtime: " + module_.why_not());
    if (!module_) throw KernelFault(module_.why_not());
    if (!module_.function<bool()>(kProbe)()) throw KernelFault("a target region was not offloaded");
    device_ = module_.function<int()>("omp_get_default_device")();
    host_ = module_.function<int()>("omp_get_initial_device")();
    traits_ = {.name = fmt::format("openmp: device {}", device_),
               .shared_bytes = 48UL << 10,
               .one_item_groups = true};
  }

  void* allocate(std::size_t bytes) override {
    // The runtime promises no alignment.
    auto* block =
        module_.function<char*(std::size_t, int)>("omp_target_alloc")(bytes + Memory::kAlignment, device_);
    if (block == nullptr) return nullptr;
    char* aligned = block + (-std::bit_cast<std::uintptr_t>(block) % Memory::kAlignment);
    blocks_[aligned] = block;
    return aligned;
  }
  void release(void* handle) override {
    module_.function<void(void*, int)>("omp_target_free")(blocks_.extract(handle).mapped(), device_);
  }
  void write(Memory to, const void* from) override { copy(to.address(), device_, from, host_, to.bytes); }
  void read(void* to, Memory from) override { copy(to, host_, from.address(), device_, from.bytes); }

  double execute(const Launch& launch) override {
    if (launch.block.count() != 1) throw Error("in OpenMP a group is one item: use --grid, not --block");
    auto* kernel = reinterpret_cast<void (*)(int, void* const*, int, int)>(module_.find(launch.kernel));
    if (kernel == nullptr) throw NoSuchKernel(launch.kernel);
    const std::vector<void*> addresses = launch.argument_addresses();
    return time([&] {
      kernel(static_cast<int>(launch.grid.count()), addresses.data(), static_cast<int>(launch.grid.x),
             static_cast<int>(launch.grid.y));
    });
  }

 private:
  void copy(void* to, int to_device, const void* from, int from_device, std::size_t bytes) const {
    using Copy = int(void*, const void*, std::size_t, std::size_t, std::size_t, int, int);
    if (bytes > 0 &&
        module_.function<Copy>("omp_target_memcpy")(to, from, bytes, 0, 0, to_device, from_device) != 0)
      throw KernelFault("omp_target_memcpy failed");
  }

  Library module_;
  int device_ = 0, host_ = 0;
  std::map<void*, void*> blocks_;  // By handle.
};

constexpr ModuleFormat kOpenMpLibrary{"an OpenMP library", [](auto bytes) {
                                        return elf_header(bytes).e_type == ET_DYN && mentions(bytes, kProbe);
                                      }};
const bool kHasOpenMp = register_device({"openmp", "", {&kOpenMpLibrary}, open_as<OpenMp>});

}  // namespace
}  // namespace assay
