#include "cases/matrix.h"
#include "cli/commands.h"
#include "cli/conclusion.h"
#include "device/gpu_driver.h"
#include "runtime/runtime_bench.h"
#include "runtime/timing.h"
#include "suite/notes.h"
#include "suite/selection.h"
#include "support/progress.h"

namespace assay {
namespace {

template <typename Named>
std::vector<Named> timed_among(std::vector<Named> tests, const std::string& filter) {
  std::erase_if(tests, [](const Named& test) {
    return !contains(test.labels, "kernel") || !test.name.ends_with("-O3") ||
           mentions(test.name, "sycl-nvptx") || family_named(family_in(test.name)).contests == nullptr;
  });
  return select_tests(std::move(tests), filter);
}

// Asked before compiling for a GPU that is not there.
std::string gpu_absence(const std::string& target) {
  try {
    if (target == "cuda" || target == "hip")
      GpuDriver(target == "cuda" ? GpuDriver::Vendor::kNvidia : GpuDriver::Vendor::kAmd);
    return "";
  } catch (const DeviceUnavailable& absence) {
    return absence.what();
  }
}

RuntimeBench prepare_bench(const std::string& name, const BenchOptions& options, const fs::path& folder) {
  std::vector<Test> tests = timed_among(load_suite({}, /*full=*/false), options.filter);
  for (Test& test : tests) test.obstacle = gpu_absence(test.labels.front());
  const Toolchain toolchain = open_toolchain(name);
  const auto launcher = toolchain.commands.find("sycl-env");
  return {Bundle::build(toolchain, tests, folder, available_cores()),
          launcher == toolchain.commands.end() ? Strings{} : launcher->second, options.device};
}

}  // namespace

int bench_runtime(const BenchOptions& options) {
  const TemporaryFolder modules;
  RuntimeBench bench = options.bundle.empty()
                           ? prepare_bench(options.toolchain, options, modules.path())
                           : RuntimeBench(Bundle::open(options.bundle), {}, options.device);
  const fs::path out = results_folder(options.out, bench.bundle().built.toolchain.name + " runtime");
  const FolderLock lock(out);
  const std::vector<TestResult> built = timed_among(bench.bundle().built.tests, options.filter);
  {
    Progress progress("Timing");
    for (std::size_t index = 0; index < built.size(); ++index) {
      bench.time_module(built[index], options.repetitions);
      progress.advance(static_cast<double>(index + 1), static_cast<double>(built.size()));
    }
  }
  bench.write(out);
  fmt::print("{}\n", runtime_table(bench.results()));
  return conclude(bench.results(), out);
}

int time_module(const TimeOptions& options) {
  try {
    const auto device = open_device(options.module, options.device);
    time_family(family_named(options.family), *device, options.repetitions, options.report);
  } catch (const DeviceUnavailable& absence) {
    leave_notes({.unsupported = absence.what()});
  } catch (const KernelFault& fault) {
    return report_fault(fault.what());
  }
  return kExitOk;
}

}  // namespace assay
