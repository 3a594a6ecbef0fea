// Runs PTX on the executor in harness/sim/ptx.

#include "base/error.h"
#include "device/registry.h"
#include "device/simulator.h"
#include "sim/ptx/memory.h"

namespace assay {
namespace {

namespace ptx = sim::ptx;

// The limits are those of every compute capability from 3.0 on.
void check_shape(const ptx::Function& kernel, const Launch& launch) {
  const Extent largest_grid(INT32_MAX, 65535, 65535);
  const Extent largest_block(1024, 1024, 64);
  if (!launch.grid.fits_in(largest_grid)) throw Error("a grid is {} at most", largest_grid.text());
  // The ISA bounds only the product of .maxntid, but each dimension of .reqntid.
  const std::size_t most = std::min(kernel.largest_block.value_or(largest_block).count(), largest_block.x);
  if (launch.block.count() > most)
    throw Error("{} takes blocks of {} at most", kernel.name, counted(most, "thread"));
  if (!launch.block.fits_in(largest_block)) throw Error("a block is {} at most", largest_block.text());
  if (kernel.required_block && launch.block != *kernel.required_block)
    throw Error("{} takes blocks of exactly {} threads", kernel.name, kernel.required_block->text());
}

class PtxSimulator final : public Simulator {
 public:
  // As much static shared memory as any GPU gives a block, and as much dynamic as sm_90 does.
  PtxSimulator(const fs::path& module, const std::string& settings)
      : Simulator({.name = "ptx-sim", .shared_bytes = 48UL << 10, .most_dynamic_shared_bytes = 227UL << 10},
                  {"thread", [](sim::Site line) { return fmt::format("line {}", line); }},
                  split(settings, ',')),
        module_(translating_errors(module.filename(), [&] { return ptx::parse_module(read_text(module)); })),
        spaces_(module_, machine_) {}

 private:
  sim::Place variable(const std::string& symbol) override {
    sim::Region* region = spaces_.variable(symbol);
    if (region == nullptr) fail_for_lack_of_variable(symbol);
    return region->bytes.at(0, region->bytes.size());
  }

  void simulate(const Launch& launch) override {
    const auto kernel = std::ranges::find_if(module_.functions, [&](const ptx::Function& function) {
      return function.name == launch.kernel && function.is_kernel;
    });
    if (kernel == module_.functions.end()) throw NoSuchKernel(launch.kernel);
    check_shape(*kernel, launch);
    std::vector<std::size_t> sizes;
    for (const ptx::Variable& parameter : kernel->kernel_parameters) sizes.push_back(parameter.size);
    check_arguments(launch, sizes);
    ptx::run_grid(*kernel, {module_, launch, machine_, spaces_}, threads_);
  }

  ptx::Module module_;
  ptx::StateSpaces spaces_;
  std::vector<ptx::Thread> threads_;
};

const bool kHasPtxSim =
    register_device({"ptx-sim", "OPTIONS", {&kPtxFormat}, open_as<PtxSimulator>, DeviceKind::kSimulator});

}  // namespace
}  // namespace assay
