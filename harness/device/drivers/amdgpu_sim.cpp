// Runs a code object on the executor in harness/sim/amdgpu.

#include "base/error.h"
#include "device/drivers/code_object.h"
#include "device/drivers/code_object_tools.h"
#include "device/registry.h"
#include "device/simulator.h"
#include "sim/amdgpu/executor.h"

namespace assay {
namespace {

namespace amdgpu = sim::amdgpu;

// What may follow the device's name, between commas.
struct AmdgpuSettings {
  amdgpu::Options options;
  Strings of_any_simulator{"20000000"};  // A step is a whole wave's.

  explicit AmdgpuSettings(const std::string& text) {
    for (const std::string& word : split(text, ',')) {
      if (word == "low" || word == "high") {
        options.approximation = word == "low" ? amdgpu::Approximation::kLow : amdgpu::Approximation::kHigh;
      } else if (word == "no-races") {
        options.finds_races = false;
      } else if (word == "reverse" || word == "long-turns" || parse_number<std::uint64_t>(word)) {
        of_any_simulator.push_back(word);
      } else {
        throw Error(
            "amdgpu-sim takes low, high, no-races, reverse, long-turns or a number of steps, and not '{}'",
            word);
      }
    }
  }
};

// The metadata of version 3, the newest that LLVM 12 writes, names no processor. These are the ones it knows.
std::string processor_in_flags(const Elf64_Ehdr& header) {
  switch (const unsigned number = header.e_flags & 0xFF) {
    case 0x2C:
      return "gfx900";
    case 0x2F:
      return "gfx906";
    case 0x36:
      return "gfx1030";
    default:
      return fmt::format("{:#x} in code object version 3", number);
  }
}

amdgpu::Program read_program(const fs::path& module) {
  std::string bytes = read_bytes(module);
  const Elf64_Ehdr header = elf_header(bytes);
  const int version = header.e_ident[EI_ABIVERSION] + 2;
  constexpr int kHsa = 64;
  if (header.e_ident[EI_OSABI] != kHsa)
    throw DeviceUnavailable("unsupported by amdgpu-sim: a triple other than amdgcn-amd-amdhsa");
  if (version < 3 || version > 6)
    throw DeviceUnavailable(fmt::format("unsupported by amdgpu-sim: code object version {}", version));
  const std::string name = version == 3 ? processor_in_flags(header) : processor_of_code_object(bytes);
  const auto processor = std::ranges::find(amdgpu::kProcessors, name, &amdgpu::Processor::name);
  if (name.empty()) throw KernelFault("the code object's metadata names no processor");
  if (processor == std::end(amdgpu::kProcessors))
    throw DeviceUnavailable("unsupported by amdgpu-sim: the processor " + name);

  if (header.e_type == ET_REL) bytes = linked_code_object(module);
  amdgpu::Program program = load_code_object(bytes);
  program.processor = *processor;
  program.listing = disassemble(bytes, *processor);
  return program;
}

class AmdgpuSimulator final : public Simulator {
 public:
  AmdgpuSimulator(const fs::path& module, const std::string& settings)
      : AmdgpuSimulator(read_program(module), AmdgpuSettings(settings)) {}

 private:
  AmdgpuSimulator(amdgpu::Program program, const AmdgpuSettings& settings)
      : Simulator({.name = "amdgpu-sim",
                   .shared_bytes = program.processor.lds_bytes,
                   .most_dynamic_shared_bytes = program.processor.lds_bytes},
                  {"wave", [](sim::Site address) { return fmt::format("{:#x}", address); }},
                  settings.of_any_simulator),
        program_(std::move(program)),
        executor_(translating_errors(
            "the code object", [&] { return amdgpu::Executor(program_, machine_, settings.options); })) {}

  void check_shape(const amdgpu::Kernel& kernel, const Launch& launch) const {
    const std::size_t most = std::min<std::size_t>(kernel.most_items, 1024);
    const Extent items(launch.grid.x * launch.block.x, launch.grid.y * launch.block.y,
                       launch.grid.z * launch.block.z);
    const std::size_t own_lds = kernel.descriptor.group_segment_fixed_size;
    if (launch.block.count() > most)
      throw Error("{} takes blocks of {} at most", launch.kernel, counted(most, "thread"));
    if (const std::vector<std::size_t>& size = kernel.required_group;
        size.size() == 3 && launch.block != Extent(size[0], size[1], size[2]))
      throw Error("{} takes blocks of exactly {} threads", launch.kernel, fmt::join(size, ","));
    if (!items.fits_in({UINT32_MAX, UINT32_MAX, UINT32_MAX}) ||
        !launch.grid.fits_in({UINT32_MAX, UINT16_MAX, UINT16_MAX}))
      throw Error(
          "a grid has fewer than 2^32 threads in each dimension, and 65535 blocks at most in y and z");
    if (own_lds > traits_.shared_bytes)
      throw KernelFault(fmt::format("{} declares {} bytes of LDS, and {} has {}", launch.kernel, own_lds,
                                    program_.processor.name, traits_.shared_bytes));
    if (own_lds + launch.shared_bytes > traits_.shared_bytes)
      throw Error("{} has room for {} bytes of dynamic shared memory", launch.kernel,
                  traits_.shared_bytes - own_lds);
  }

  sim::Place variable(const std::string& symbol) override {
    if (!program_.variables.contains(symbol)) fail_for_lack_of_variable(symbol);
    return executor_.variable(program_.variables.at(symbol));
  }

  void simulate(const Launch& launch) override {
    const auto kernel = program_.kernels.find(launch.kernel);
    if (kernel == program_.kernels.end()) throw NoSuchKernel(launch.kernel);
    check_shape(kernel->second, launch);
    check_arguments(launch, kernel->second.explicit_sizes());
    executor_.run(kernel->second, launch);
  }

  amdgpu::Program program_;
  amdgpu::Executor executor_;
};

const bool kHasAmdgpuSim = register_device(
    {"amdgpu-sim", "OPTIONS", {&kAmdgpuFormat}, open_as<AmdgpuSimulator>, DeviceKind::kSimulator});

}  // namespace
}  // namespace assay
