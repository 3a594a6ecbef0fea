#include "workflows/runtime/runtime_bench.h"

#include "base/progress.h"
#include "device/drivers/gpu_driver.h"
#include "testing/kit/family.h"
#include "testing/suite.h"

namespace assay {
namespace {

bool is_timed(const TestInfo& test) {
  // SYCL for NVPTX is built for the device only, with nothing to launch it.
  const bool is_launchable =
      test.target.language != Language::kSycl || test.target.back_end != BackEnd::kNvptx;
  return test.category == Category::kKernel && test.level == 3 && is_launchable &&
         family_named(test.family).contests != nullptr;
}

template <typename Named>
std::vector<Named> timed_among(std::vector<Named> tests, const std::string& filter, const Scope& scope) {
  std::erase_if(tests, std::not_fn(is_timed));
  try {
    return select_tests(std::move(tests), filter, scope);
  } catch (const Error& mistake) {
    throw Error("{}: only -O3 variants of the families that have benchmarks are timed", mistake.what());
  }
}

// Asked before compiling for a GPU that is not there.
std::string gpu_absence(Language target) {
  try {
    if (target == Language::kCuda || target == Language::kHip)
      GpuDriver(target == Language::kCuda ? GpuDriver::Vendor::kNvidia : GpuDriver::Vendor::kAmd);
    return "";
  } catch (const DeviceUnavailable& absence) {
    return absence.what();
  }
}

// Each repetition of each side gets a process of its own.
void time_apart(std::vector<RuntimeBench>& benches, const std::string& test_name, int repetitions) {
  for (int turn = 0; turn < repetitions; ++turn) {
    for (std::size_t side = 0; side < benches.size(); ++side)
      benches[(side + turn) % benches.size()].time_module(test_name, 1);
  }
}

}  // namespace

bool has_timed_kernels(const std::string& filter, const Scope& scope) {
  return std::ranges::any_of(matching(load_suite({}, /*full=*/false, scope), filter, scope), is_timed);
}

RuntimeBench prepare_bench(const std::string& toolchain_name, const std::string& filter, const Scope& scope,
                           const std::string& device, const fs::path& folder) {
  std::vector<Test> tests = timed_among(load_suite({}, /*full=*/false, scope), filter, scope);
  for (Test& test : tests) test.obstacle = gpu_absence(test.target.language);
  const Toolchain toolchain = open_toolchain(toolchain_name);
  const auto launcher = toolchain.commands.find("sycl-env");
  return {Bundle::build(toolchain, tests, folder, available_cores()),
          launcher == toolchain.commands.end() ? Strings{} : launcher->second, device};
}

std::vector<Results> time_in_turns(std::vector<RuntimeBench>& benches, const std::string& filter,
                                   const Scope& scope, int repetitions, double threshold) {
  const std::vector<TestResult> modules = timed_among(benches.back().bundle().built.tests, filter, scope);
  Progress progress("Timing");
  double done = 0;
  for (const TestResult& module : modules) {
    if (benches.size() == 1) {
      benches.front().time_module(module.name, repetitions);
    } else if (!benches.back().time_beside(benches.front(), module.name, repetitions, threshold)) {
      time_apart(benches, module.name, repetitions);
    }
    progress.advance(++done, static_cast<double>(modules.size()));
  }
  std::vector<Results> results;
  for (const RuntimeBench& bench : benches) results.push_back(bench.results());
  for (Results& each : results) each.options = {.filter = filter, .scope = scope};
  if (results.size() == 2) mark_as_interleaved(results.front(), results.back());
  return results;
}

}  // namespace assay
