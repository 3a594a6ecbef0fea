#include "toolchain/products/llvm.h"

#include "base/error.h"
#include "base/installation.h"
#include "toolchain/compile_job.h"
#include "toolchain/features.h"

namespace assay {
namespace {

std::optional<Identity> recognise_llvm(const Layout& layout) {
  std::optional<Identity> identity = read_clang_banner(banner_of(layout, "clang"));
  for (const char* tool : {"llc", "opt"}) {
    const std::string banner = banner_of(layout, tool);
    const auto version = version_in(banner, "LLVM version ");
    if (!version) continue;
    if (!identity) identity = {.version = *version, .vendor = "LLVM"};
    if (identity->version.major() != version->major()) {
      throw Error("{} mixes versions: {} is of LLVM {}, other tools of {}", layout.prefix.string(), tool,
                  version->text(), identity->version.text());
    }
    identity->assertions |= mentions(banner, "with assertions");
  }
  if (identity && !identity->assertions) identity->assertions = clang_has_assertions(layout);
  return identity;
}

// A test's own triple comes later, and so wins.
Strings default_target(const Toolchain& toolchain, const char* option) {
  if (!toolchain.lacks_default_target) return {};
  return {option, machine_architecture() + "-unknown-linux-gnu"};
}

Strings clang_front_end(const Toolchain& toolchain) {
  if (!toolchain.layout.has("clang")) return {};
  return Strings{toolchain.layout.tools.at("clang"), "-cc1"} + default_target(toolchain, "-triple");
}

// Empty if there is none.
fs::path pinned_sdk() {
  const fs::path link = installation::pinned("cuda-sdk");
  return fs::exists(link / "include/cuda.h") ? fs::canonical(link) : fs::path();
}

Strings pinned_libdevice(const Toolchain& toolchain) {
  const fs::path file = pinned_sdk() / "nvvm/libdevice/libdevice.10.bc";
  return toolchain.layout.has("clang") && !pinned_sdk().empty() && fs::exists(file) ? Strings{file}
                                                                                    : Strings{};
}

constexpr int kPtxWithoutSdk = 78;

// With no SDK clang assumes PTX 4.2, which has neither shuffles nor any recent processor.
Strings cuda_without_sdk(const Toolchain& toolchain) {
  return clang_driver(
      toolchain, {"-x", "cuda", "--cuda-device-only", "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent",
                  "-Xclang", "-target-feature", "-Xclang",
                  has_feature(toolchain, "llvm-16+") ? fmt::format("+ptx{}", kPtxWithoutSdk) : "+ptx70"});
}

// Clang wraps the SDK's headers, and cannot read those that are much newer than itself.
Strings cuda_with_sdk(const Toolchain& toolchain) {
  const fs::path sdk = pinned_sdk();
  if (sdk.empty()) return {};
  const std::string version =
      Regex(R"(#define CUDA_VERSION (\d+))").capture(read_bytes(sdk / "include/cuda.h"));
  if (!has_feature(toolchain, parse_number<int>(version).value_or(0) >= 13000 ? "llvm-22+" : "llvm-17+"))
    return {};
  const std::optional<Strings> library = cxx_library_flags({toolchain});
  if (!library) return {};
  return clang_driver(toolchain,
                      Strings{"-x", "cuda", "--cuda-device-only"} + pinned_cuda_flags() + *library);
}

Strings hip_without_sdk(const Toolchain& toolchain) {
  Strings flags = split("-x hip --cuda-device-only -nogpuinc -nogpulib --rocm-path=/nonexistent", ' ');
  if (has_feature(toolchain, "llvm-13+")) flags.emplace_back("--no-gpu-bundle-output");
  return clang_driver(toolchain, flags);
}

// A build tree has the runtimes in a folder for its triple, and Debian's packages beside the other libraries.
Strings offloading_to_host(const Toolchain& toolchain) {
  const Layout& layout = toolchain.layout;
  if (!layout.has("clang") || toolchain.products.contains("dpcpp")) return {};
  const fs::path bin = fs::canonical(layout.tools.at("clang")).parent_path();
  const fs::path lib = bin.parent_path() / "lib";
  // The packager has had two names.
  const auto has = [&](const char* program) { return is_executable(bin / program); };
  if (!has("clang-linker-wrapper") || !(has("llvm-offload-binary") || has("clang-offload-packager")))
    return {};
  const std::string triple = first_line(ask({layout.tools.at("clang"), "-dumpmachine"}).output);
  for (const fs::path& folder : {lib, lib / triple}) {
    if (fs::exists(folder / "libomptarget.so"))
      return clang_driver(toolchain, {"-fopenmp", "-fopenmp-targets=" + triple, "-L" + folder.string(),
                                      "-Wl,-rpath," + folder.string()});
  }
  return {};
}

Tool clang_for(const char* name, const char* description, Strings (*command)(const Toolchain&),
               Language language, BackEnd back_end) {
  return {name,          description, command,      {}, {language, back_end}, {name_of(back_end)},
          kClangControl, true,        kClangFlagUse};
}

// Where the toolchain lacks it, clang stands in.
Tool ir_tool(const std::string& name, const Strings& control, const FlagUse& flag_use = kIrToolFlagUse) {
  const auto command = [name](const Toolchain& toolchain) -> Strings {
    const Layout& layout = toolchain.layout;
    if (layout.has(name) || !layout.has("clang")) return layout.command(name);
    return {installation::executable(), "internal", "stand-in", layout.tools.at("clang"), name};
  };
  return {
      .name = name, .command = command, .programs = {{name, {}}}, .control = control, .flag_use = flag_use};
}

const bool kLlvmIsRegistered = register_product({
    .name = "llvm",
    .rank = 30,
    .compilers = {"clang", "llc", "opt"},
    .helpers = {"llvm-as", "llvm-link"},
    .libraries = {"libLLVM", "libclang"},
    .recognise = recognise_llvm,
    .tools = {{.name = "clang",
               .command = [](const Toolchain& toolchain) { return clang_driver(toolchain); },
               .programs = {{"clang", {}}, {"clang++", {"--driver-mode=g++"}}},
               .control = kClangControl,
               .flag_use = kClangFlagUse},
              {.name = "clang_cc1",
               .description = "clang",
               .command = clang_front_end,
               .control = kClangControl,
               .flag_use = kClangFlagUse},
              clang_for("cuda", "clang", cuda_without_sdk, Language::kCuda, BackEnd::kNvptx),
              clang_for("cuda-sdk", "a CUDA SDK, a C++ library, and a clang that can read them",
                        cuda_with_sdk, Language::kCuda, BackEnd::kNvptx),
              clang_for("hip", "clang", hip_without_sdk, Language::kHip, BackEnd::kAmdgpu),
              clang_for("openmp", "clang with the OpenMP offload runtime", offloading_to_host,
                        Language::kOpenMp, BackEnd::kHost),
              {.name = "libdevice",
               .description = "a CUDA SDK",
               .command = pinned_libdevice,
               .is_compiler = false},
              ir_tool("llc", {}),  // Each back end has a control of its own.
              ir_tool("opt", {"opt", "-O2", "control.ll"}),
              ir_tool("llvm-as", {"llvm-as", "control.ll"}, {}),
              {.name = "llvm-link",
               .programs = {{"llvm-link", {}}},
               .control = {"llvm-link", "llvm-as.out"}}},
    .features = {{"opt-passes", "opt itself, to run single passes",
                  [](const Toolchain& toolchain) { return toolchain.layout.has("opt"); }}},
});

}  // namespace

std::optional<Identity> read_clang_banner(const std::string& banner) {
  const auto version = version_in(banner, "clang version ");
  if (!version) return std::nullopt;
  const std::string vendor = Regex(R"((?m)^(.+) clang version )").capture(banner);
  return Identity{.version = *version,
                  .vendor = vendor.empty() ? "LLVM" : vendor,
                  .revision = Regex(R"(clang version .*\((?:.* )?([^ )]+)\))").capture(banner),
                  .lacks_default_target = Regex("(?m)^Target: *(unknown)?$").found_in(banner)};
}

// The option exists only in builds with assertions.
bool clang_has_assertions(const Layout& layout) {
  return layout.has("clang") && ask({layout.tools.at("clang"), "-cc1", "-triple", "spir64", "-mllvm",
                                     "-debug-only=none", "-x", "c", "/dev/null"})
                                    .succeeded();
}

Strings clang_driver(const Toolchain& toolchain, const Strings& flags) {
  if (!toolchain.layout.has("clang")) return {};
  Strings driver{toolchain.layout.tools.at("clang"), "-fno-crash-diagnostics"};
  if (has_feature(toolchain, "llvm-16+")) driver.emplace_back("--no-default-config");
  return driver + default_target(toolchain, "-target") + flags;
}

// The versions that brought these processors are from the release notes of the PTX ISA.
int ptx_version_for(const std::string& processor) {
  static const std::vector<std::pair<Regex, int>> versions{{Regex("sm_80"), 70},
                                                           {Regex("sm_86"), 71},
                                                           {Regex("sm_87"), 74},
                                                           {Regex("sm_(89|90)"), 78},
                                                           {Regex("sm_90a"), 80},
                                                           {Regex("sm_10[01]a?"), 86},
                                                           {Regex("sm_120a?"), 87},
                                                           {Regex(R"(sm_1[02]\d[af]?)"), 88},
                                                           {Regex(R"(sm_(88|\d\d\d[af]?))"), 90}};
  for (const auto& [processors, version] : versions) {
    if (processors.matches_whole(processor)) return version;
  }
  return 0;
}

std::string ptx_feature_for(const std::string& processor) {
  const int version = ptx_version_for(processor);
  return version > kPtxWithoutSdk ? fmt::format("-Xclang -target-feature -Xclang +ptx{}", version) : "";
}

Strings pinned_cuda_flags() {
  if (pinned_sdk().empty()) return {};
  const Strings flags{"--cuda-path=" + pinned_sdk().string(), "-Wno-unknown-cuda-version"};
  // From CUDA 13 on, libcu++, CUB and Thrust have a folder of their own, which nvcc searches and clang does
  // not.
  const fs::path cccl = pinned_sdk() / "include/cccl";
  return fs::exists(cccl) ? flags + Strings{"-idirafter", cccl} : flags;
}

// In a conda prefix the SDK is at targets/<platform>.
Strings pinned_gcc_flags() {
  return pinned_sdk().empty() ? Strings{} : packaged_gcc_flags(pinned_sdk().parent_path().parent_path());
}

std::vector<Strings> ways_to_the_machines_gcc() {
  std::vector<Strings> ways;
  for (const fs::path& gcc : list_folder("/usr/lib/gcc"))
    ways.push_back({"--sysroot=/", "--gcc-toolchain=/usr", "--target=" + gcc.filename().string()});
  return ways;
}

std::optional<Strings> cxx_library_flags(const std::vector<Toolchain>& toolchains) {
  if (Strings pinned = pinned_gcc_flags(); !pinned.empty()) return pinned;
  std::vector<Strings> ways = ways_to_the_machines_gcc();
  ways.emplace(ways.begin());
  for (const Strings& way : ways) {
    // Any other failure, such as a crash, is for the tests to show.
    const auto lacks_it = [&](const Toolchain& toolchain) {
      const Strings call =
          clang_driver(toolchain, way + split("-x c++ -include climits -fsyntax-only /dev/null", ' '));
      return !call.empty() && mentions(ask(call).output, "file not found");
    };
    if (std::ranges::none_of(toolchains, lacks_it)) return way;
  }
  return std::nullopt;
}

Strings packaged_gcc_flags(const fs::path& prefix) {
  const auto gcc = packaged_gcc_target(prefix);
  if (!gcc) return {};
  return {"--target=" + gcc->filename().string(), "--gcc-toolchain=" + prefix.string(),
          "--sysroot=" + (*gcc / "sysroot").string()};
}

}  // namespace assay
