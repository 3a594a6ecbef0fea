#include "workflows/compile_time/surroundings.h"

#include "base/error.h"
#include "testing/project/database.h"
#include "toolchain/compile_job.h"
#include "toolchain/crashes/log.h"
#include "toolchain/features.h"
#include "toolchain/packages.h"
#include "toolchain/products/llvm.h"

namespace assay {
namespace {

constexpr const char* kProcessorFlag = "--(offload-arch|cuda-gpu-arch)=.*";
constexpr const char* kDeviceLibraryFlag = "--(rocm|hip)-device-lib(-path)?=.*";
constexpr const char* kTargetFlag = "--?target(=.*)?";
constexpr const char* kNoSdkHeadersFlag = "-no(cuda|gpu)inc|--no-offload-inc";
constexpr Limits kTrialLimits{.seconds = 120, .megabytes = 4096};

// The machine's own come before the pinned one, since they go with the other headers that it has.
std::vector<Strings> ways_to_a_library(const std::vector<Toolchain>& toolchains) {
  // Left to itself, such a toolchain would read other headers than the one that it is compared with.
  const bool one_has_its_own = std::ranges::any_of(toolchains, [](const Toolchain& toolchain) {
    return toolchain.layout.prefix != "/usr" && fs::exists(toolchain.layout.prefix / "lib/gcc");
  });
  std::vector<Strings> ways;
  if (!one_has_its_own) ways = {{}, {"--sysroot=/"}};
  std::ranges::copy(ways_to_the_machines_gcc(), std::back_inserter(ways));
  ways.push_back(pinned_gcc_flags());
  return ways;
}

// Those of `flags` that match, each with the next word where that is its value.
Strings flags_like(const Strings& flags, std::string_view expression) {
  const Regex wanted(expression);
  Strings found;
  for (auto flag = flags.begin(); flag < flags.end(); ++flag) {
    if (!wanted.matches_whole(*flag)) continue;
    found.push_back(*flag);
    if ((*flag == "-target" || *flag == "--sysroot") && flag + 1 < flags.end()) found.push_back(*++flag);
  }
  return found;
}

}  // namespace

void Surroundings::supply(CompileWorkload& workload) {
  Strings flags(workload.command.begin() + 1, workload.command.end());
  std::string compiler = workload.command.front().substr(1);
  const std::string language = source_language(flags, workload.inputs.front().file);
  const bool has_stage = has_flag(flags, "-[cSE]|--precompile");
  // Unless the flags are plainly clang's, CUDA may as well go to nvcc.
  if (compiler == "clang" && language == "cuda" && !all_have("clang") && all_have("nvcc") &&
      !has_flag(flags, "--driver-mode=.*|-x.*|--cuda-.*|--offload-.*")) {
    compiler = "nvcc";
    workload.needs = {compiler};
  }
  if (compiler == "nvcc") {
    if (!has_flag(flags, "--?(c|dc|dw|ptx|cubin|fatbin|optix-ir|ltoir|E|compile|device-[cw])"))
      flags.emplace_back("-c");
  } else if (compiler == "clang" && (language == "cuda" || language == "hip")) {
    flags = for_offloading(flags, language, has_stage, workload);
  } else if (compiler != "llc") {
    const bool is_opencl = language == "cl" || language == "clcpp";
    if (compiler == "clang") flags = (is_opencl ? for_opencl(flags) : library(flags)) + flags;
    if (!has_stage) flags.emplace_back("-c");
  }
  workload.command = Strings{"%" + compiler} + flags;
}

bool Surroundings::all_have(const std::string& feature) const {
  return std::ranges::all_of(toolchains_, [&](const Toolchain& each) { return has_feature(each, feature); });
}

// A crash is no lack, and must not be worked around: the measurement will show it.
bool Surroundings::compiles(const std::string& text, const Strings& flags) {
  const auto [known, is_new] = answers_.emplace(Strings{text} + flags, false);
  if (!is_new) return known->second;
  if (has_passed_before(known->first)) return known->second = true;
  const fs::path source = scratch_.path() / "trial";
  write_scratch(source, text);
  known->second = std::ranges::all_of(toolchains_, [&](const Toolchain& toolchain) {
    if (!toolchain.commands.contains("clang")) return true;
    const Strings call = toolchain.commands.at("clang") + flags + Strings{source, "-o", "output"};
    const Attempt attempt = CompileJob{call, kTrialLimits, scratch_.path(), scratch_.path()}.run();
    return attempt.passed() || crash_in(attempt.output).has_value();
  });
  if (known->second) on_pass(known->first);
  return known->second;
}

std::optional<Strings> Surroundings::first_that_compiles(const std::string& text,
                                                         const std::vector<Strings>& ways,
                                                         const Strings& flags) {
  const auto found =
      std::ranges::find_if(ways, [&](const Strings& way) { return compiles(text, way + flags); });
  return found == ways.end() ? std::nullopt : std::optional(*found);
}

Strings Surroundings::library(const Strings& flags) {
  if (has_flag(flags, "--sysroot.*|-isysroot.*|--gcc-(toolchain|install-dir).*|-nostd(lib)?inc")) return {};
  const Strings chosen = flags_like(flags, std::string(kTargetFlag) + R"(|--?(stdlib=|std=\w+\+\+).*)");
  // Finding a library is not enough: an old clang cannot read a new one.
  constexpr const char* kUse = "#include <climits>\n#include <cmath>\n#include <memory>\n#include <string>\n";
  return first_that_compiles(kUse, ways_to_a_library(toolchains_),
                             chosen + Strings{"-x", "c++", "-fsyntax-only"})
      .value_or(Strings{});
}

Strings Surroundings::for_opencl(const Strings& flags) const {
  Strings built_ins = all_have("llvm-13+") ? Strings{} : Strings{"-Xclang", "-finclude-default-header"};
  if (has_flag(flags, kTargetFlag)) return built_ins;
  // Before that, clang calls out to the translator.
  return all_have("spirv") && all_have("llvm-21+") ? Strings{"--target=spirv64"}
                                                   : built_ins + Strings{"--target=spir64", "-emit-llvm"};
}

Strings Surroundings::cuda_sdk(const Strings& flags, CompileWorkload& workload) {
  if (has_flag(flags, "--cuda-path=.*")) return {};
  if (!has_flag(flags, kNoSdkHeadersFlag)) {
    workload.needs.emplace_back("cuda-sdk");
    stand_ins_.emplace(
        "Clang compiled CUDA against Assay's CUDA SDK. --flags=--cuda-path=DIR chooses another.");
  }
  // Even without its headers, or the machine's own would decide the version of PTX.
  return pinned_cuda_flags();
}

// For timing it is the machine's, or as much of it as there is. Clang looks for it even
// for an empty source.
Strings Surroundings::rocm(const Strings& flags, const Strings& trial_flags, const std::string& processor) {
  if (has_flag(flags, "--(rocm|hip)-path=.*")) return {};
  if (purpose_ == Purpose::kExecuting) return pinned_rocm(flags, trial_flags, processor);
  const bool has_libraries = has_flag(flags, kDeviceLibraryFlag);
  Strings no_libraries = has_libraries ? Strings{} : Strings{"-nogpulib"};
  if (has_flag(flags, kNoSdkHeadersFlag)) return no_libraries;
  const Strings check =
      trial_flags + flags_like(flags, kDeviceLibraryFlag) + Strings{"--cuda-device-only", "-fsyntax-only"};
  return first_that_compiles("", {{}, no_libraries, no_libraries + Strings{"--rocm-path=/usr"}}, check)
      .value_or(no_libraries + Strings{"-nogpuinc"});
}

// The machine's ROCm if clang finds it whole, and otherwise the pinned parts, as far as they can be had.
Strings Surroundings::pinned_rocm(const Strings& flags, const Strings& trial_flags,
                                  const std::string& processor) {
  const Strings chosen = flags_like(
      flags, fmt::format("{}|{}|-nogpulib|--no-offloadlib", kDeviceLibraryFlag, kNoSdkHeadersFlag));
  if (compiles("", trial_flags + chosen + Strings{"--cuda-device-only", "-fsyntax-only"})) return {};
  const auto pinned = [&](const char* part, const std::function<Strings()>& provide,
                          const Strings& otherwise) {
    try {
      Strings supplied = provide();
      stand_ins_.insert(fmt::format("Clang finds no ROCm here, so HIP was compiled with Assay's {}.", part));
      return supplied;
    } catch (const Error&) {
      return otherwise;
    }
  };
  Strings supplied;
  if (!has_flag(flags, fmt::format("{}|-nogpulib|--no-offloadlib", kDeviceLibraryFlag))) {
    // Their bitcode is that of LLVM 19.
    supplied = all_have("llvm-19+")
                   ? pinned("device libraries of ROCm 6.4", pinned_rocm_libraries, {"-nogpulib"})
                   : Strings{"-nogpulib"};
  }
  if (has_flag(flags, kNoSdkHeadersFlag)) return supplied;
  const int wave_size = contains(flags, "-mwavefrontsize64") ? 64 : usual_wave_size(processor);
  return supplied +
         pinned("headers of HIP 5.2", [&] { return pinned_hip_headers(wave_size); }, {"-nogpuinc"});
}

Strings Surroundings::for_offloading(Strings flags, const std::string& language, bool has_stage,
                                     CompileWorkload& workload) {
  const bool is_cuda = language == "cuda";
  const Strings usual_processor{is_cuda ? "--offload-arch=sm_75" : "--offload-arch=gfx90a"};
  Strings supplied = library(flags);
  const Strings trial = usual_processor + Strings{"-x", language} + flags_like(flags, "--sysroot.*");
  supplied = supplied +
             (is_cuda ? cuda_sdk(flags, workload) : rocm(flags, supplied + trial, workload.target.processor));
  if (!has_flag(flags, kProcessorFlag)) flags = usual_processor + flags;
  if (has_flag(flags, "--(cuda|offload)-host-only"))
    return supplied + flags + (has_stage ? Strings{} : Strings{"-c"});

  // An object takes further programs, which few toolchains bring: an assembler, a linker, a bundler.
  if (contains(flags, "-c")) {
    const Strings bare =
        flags_like(flags, "--cuda-path=.*|--(cuda|offload)-device-only|-emit-llvm|-fgpu-rdc") +
        Strings{"-nogpuinc", "-nogpulib", "-c"};
    const bool lacks_libraries = contains(supplied, "-nogpulib") && !contains(flags, "-nogpulib");
    if (!lacks_libraries && compiles("__attribute__((device)) void f() {}\n", supplied + trial + bare))
      return supplied + flags;
    workload.remark = "device code only, as assembly: a program or library that an object takes is missing";
  }
  return supplied + as_device_assembly(flags, is_cuda);
}

// For the first of its processors, since each would be a file of its own.
Strings Surroundings::as_device_assembly(const Strings& flags, bool is_cuda) const {
  static const Regex processor(kProcessorFlag);
  Strings kept;
  for (const std::string& flag : flags) {
    if (!processor.matches_whole(flag)) {
      if (flag != "-c") kept.push_back(flag);
    } else if (!has_flag(kept, kProcessorFlag)) {
      kept.push_back(flag.substr(0, flag.find(',')));
    }
  }
  if (!is_cuda && all_have("llvm-13+")) kept.emplace_back("--no-gpu-bundle-output");
  return kept + Strings{"--cuda-device-only", "-S"};
}

}  // namespace assay
