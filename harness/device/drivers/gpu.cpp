// Runs PTX or a cubin on an NVIDIA GPU, and a code object on an AMD GPU.

#include <array>

#include "base/error.h"
#include "base/regex.h"
#include "device/drivers/gpu_driver.h"
#include "device/drivers/gpu_module.h"
#include "device/interface.h"
#include "device/registry.h"

namespace assay {
namespace {

using Handle = GpuDriver::Handle;

template <GpuDriver::Vendor kVendor>
class Gpu final : public Device {
 public:
  Gpu(const fs::path& module, const std::string& which) : driver_(kVendor) {
    const auto ordinal = which.empty() ? 0 : parse_number<int>(which);
    if (!ordinal) throw Error("'{}' is not the number of a GPU", which);
    if (driver_.call("cuDeviceGet", "hipDeviceGet", &device_, *ordinal) != 0) {
      throw DeviceUnavailable(fmt::format("no GPU has the number {}", *ordinal));
    }
    const std::string image = read_bytes(module);
    if (driver_.is_nvidia()) {
      enter_nvidia(image);
    } else {
      enter_amd(image, *ordinal);
    }
    driver_.check(driver_.call("cuModuleLoadData", "hipModuleLoadData", &module_,
                               static_cast<const void*>(image.c_str())),
                  "loading the module");
    for (Handle& event : events_) driver_.must("cuEventCreate", "hipEventCreateWithFlags", &event, 0U);
  }

  // CUDA's addresses are integers of a pointer's size, and so are passed as pointers are.
  void* allocate(std::size_t bytes) override {
    void* address = nullptr;
    const int status = driver_.call("cuMemAlloc_v2", "hipMalloc", &address, bytes);
    if (status != GpuDriver::kOutOfMemory) driver_.check(status, "an allocation");
    return status == 0 ? address : nullptr;
  }
  void release(void* handle) override { driver_.call("cuMemFree_v2", "hipFree", handle); }
  void write(Memory to, const void* from) override {
    driver_.must("cuMemcpyHtoD_v2", "hipMemcpyHtoD", to.address(), from, to.bytes);
  }
  void read(void* to, Memory from) override {
    driver_.must("cuMemcpyDtoH_v2", "hipMemcpyDtoH", to, from.address(), from.bytes);
  }

  std::string read_variable(const std::string& symbol) override {
    const Memory place = variable(symbol);
    std::string bytes(place.bytes, '\0');
    read(bytes.data(), place);
    return bytes;
  }
  void write_variable(const std::string& symbol, std::string_view bytes) override {
    write(variable(symbol), std::string(bytes).data());
  }

  double execute(const Launch& launch) override {
    Handle function = nullptr;
    const int found = driver_.call("cuModuleGetFunction", "hipModuleGetFunction", &function, module_,
                                   launch.kernel.c_str());
    if (found == GpuDriver::kNotFound) throw NoSuchKernel(launch.kernel);
    driver_.check(found, "finding " + launch.kernel);
    check_call(launch, function);
    // NVIDIA's kernels must be allowed more than 48 KiB in all before they get it.
    if (driver_.is_nvidia() && launch.shared_bytes > 0) {
      const int status = driver_.call("cuFuncSetAttribute", nullptr, function, kMostDynamicShared,
                                      static_cast<int>(launch.shared_bytes));
      if (status == GpuDriver::kInvalidValue)
        throw Error("{} cannot have {} bytes of dynamic shared memory", launch.kernel, launch.shared_bytes);
      driver_.check(status, "asking for shared memory");
    }
    std::vector<void*> addresses = launch.argument_addresses();
    return time([&] {
      const auto narrow = [](std::size_t size) { return static_cast<unsigned>(size); };
      const int status =
          driver_.call("cuLaunchKernel", "hipModuleLaunchKernel", function, narrow(launch.grid.x),
                       narrow(launch.grid.y), narrow(launch.grid.z), narrow(launch.block.x),
                       narrow(launch.block.y), narrow(launch.block.z), narrow(launch.shared_bytes),
                       kDefaultStream, addresses.data(), /*extra=*/static_cast<void**>(nullptr));
      if (status == GpuDriver::kInvalidValue || status == GpuDriver::kInvalidConfiguration)
        throw Error("{} refuses this grid, block, shared memory or these arguments", launch.kernel);
      driver_.check(status, "launching " + launch.kernel);
    });
  }

  double time(const std::function<void()>& work) override {
    const auto [start, stop] = events_;
    driver_.must("cuEventRecord", "hipEventRecord", start, kDefaultStream);
    work();
    driver_.must("cuEventRecord", "hipEventRecord", stop, kDefaultStream);
    driver_.check(driver_.call("cuEventSynchronize", "hipEventSynchronize", stop), "the kernel");
    float milliseconds = 0;
    driver_.must("cuEventElapsedTime", "hipEventElapsedTime", &milliseconds, start, stop);
    return milliseconds / 1e3;
  }

 private:
  static constexpr Handle kDefaultStream = nullptr;
  static constexpr int kMostDynamicShared = 8;  // An attribute of a function.

  Memory variable(const std::string& symbol) const {
    Memory place{};
    const int status = driver_.call("cuModuleGetGlobal_v2", "hipModuleGetGlobal", &place.handle, &place.bytes,
                                    module_, symbol.c_str());
    if (status == GpuDriver::kNotFound) fail_for_lack_of_variable(symbol);
    driver_.check(status, "finding " + symbol);
    return place;
  }

  std::string model() const {
    std::array<char, 256> name{};
    driver_.must("cuDeviceGetName", "hipDeviceGetName", name.data(), static_cast<int>(name.size()), device_);
    return name.data();
  }

  int attribute(int number) const {
    int value = 0;
    driver_.must("cuDeviceGetAttribute", "hipDeviceGetAttribute", &value, number, device_);
    return value;
  }

  // A cubin's parameters are known only to the driver, which tells them from CUDA 12.4 on.
  std::vector<std::size_t> ask_parameter_sizes(Handle function) const {
    for (std::vector<std::size_t> sizes;;) {
      std::size_t offset = 0;
      std::size_t size = 0;
      const int status = driver_.call("cuFuncGetParamInfo", nullptr, function, sizes.size(), &offset, &size);
      if (status == GpuDriver::kInvalidValue) return sizes;
      driver_.check(status, "asking for the parameters");
      sizes.push_back(size);
    }
  }

  void check_call(const Launch& launch, Handle function) const {
    const auto known = interfaces_.find(launch.kernel);
    if (known == interfaces_.end()) {
      if (driver_.has("cuFuncGetParamInfo")) check_arguments(launch, ask_parameter_sizes(function));
      return;
    }
    check_arguments(launch, known->second.parameter_sizes());
    // HIP may answer too large a block with the error of a kernel that faulted.
    if (launch.block.count() > known->second.most_threads)
      throw Error("{} takes blocks of {} at most", launch.kernel,
                  counted(known->second.most_threads, "thread"));
  }

  void enter_nvidia(const std::string& image) {
    enum Attribute : std::uint8_t { kMultiprocessors = 16, kMajor = 75, kMinor = 76 };
    enum SharedBytes : std::uint8_t { kByDefault = 8, kOnRequest = 97 };
    // The primary context is the one that cuFFT and CUB use.
    Handle context = nullptr;
    if (const int status = driver_.call("cuDevicePrimaryCtxRetain", nullptr, &context, device_);
        status != 0) {
      throw DeviceUnavailable("the GPU cannot be used: " + driver_.name_of_error(status));
    }
    driver_.must("cuCtxSetCurrent", nullptr, context);
    const int capability = (attribute(kMajor) * 10) + attribute(kMinor);
    traits_ = {.name = fmt::format("cuda: {} (sm_{})", model(), capability),
               .shared_bytes = static_cast<std::size_t>(attribute(kByDefault)),
               .most_dynamic_shared_bytes = static_cast<std::size_t>(attribute(kOnRequest)),
               .compute_units = attribute(kMultiprocessors),
               .is_cuda = true};
    if (kCubinFormat.recognises(image)) return;
    check_ptx_target(image, capability);
    interfaces_ = ModuleInterface::of(image).kernels;
  }

  void enter_amd(const std::string& image, int ordinal) {
    enum Attribute : std::uint8_t { kMultiprocessors = 63, kSharedBytes = 74 };
    driver_.must(nullptr, "hipSetDevice", ordinal);
    // Only hipDeviceProp_t tells the processor. Searching it for the name needs no copy of its layout.
    std::string properties(std::size_t{8} << 10, '\0');
    driver_.must(nullptr, "hipGetDevicePropertiesR0600", static_cast<void*>(properties.data()), ordinal);
    const std::string gpu = Regex(R"(\x00(gfx[-+:0-9a-z]+))").capture(properties);
    traits_ = {.name = fmt::format("hip: {} ({})", model(), gpu.substr(0, gpu.find(':'))),
               .shared_bytes = static_cast<std::size_t>(attribute(kSharedBytes)),
               .most_dynamic_shared_bytes = static_cast<std::size_t>(attribute(kSharedBytes)),
               .compute_units = attribute(kMultiprocessors)};
    if (elf_header(image).e_type != ET_DYN)
      throw Error("HIP loads only linked code objects: link it with ld.lld -shared");
    check_code_object_target(image, gpu);
    check_code_object_version(image);
    interfaces_ = ModuleInterface::of(image).kernels;
  }

  // An older runtime calls such an image invalid, which would blame the compiler.
  void check_code_object_version(const std::string& image) const {
    const int version = elf_header(image).e_ident[EI_ABIVERSION] + 2;
    int runtime = 0;
    driver_.must(nullptr, "hipRuntimeGetVersion", &runtime);
    const std::pair rocm(runtime / 10'000'000, runtime / 100'000 % 100);
    if (version >= 6 && rocm < std::pair(6, 3)) {
      throw DeviceUnavailable(fmt::format("code object version {} needs ROCm 6.3 or later, and this is {}.{}",
                                          version, rocm.first, rocm.second));
    }
  }

  GpuDriver driver_;
  int device_ = 0;
  Handle module_ = nullptr;
  std::map<std::string, KernelInterface> interfaces_;
  std::array<Handle, 2> events_{};
};

const bool kHasCuda =
    register_device({"cuda", "N", {&kPtxFormat, &kCubinFormat}, open_as<Gpu<GpuDriver::Vendor::kNvidia>>});
const bool kHasHip = register_device({"hip", "N", {&kAmdgpuFormat}, open_as<Gpu<GpuDriver::Vendor::kAmd>>});

}  // namespace
}  // namespace assay
