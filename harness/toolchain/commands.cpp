#include "toolchain/commands.h"

#include "support/installation.h"

namespace assay {
namespace {

constexpr int kFirstLlvmWithDefaultConfig = 16;

// Conda's DPC++ and nvcc bring a GCC, which they find only in an activated environment.
std::optional<fs::path> packaged_gcc_target(const Layout& layout) {
  for (const fs::path& entry : list_folder(layout.prefix)) {
    if (is_executable(layout.prefix / "bin" / (entry.filename().string() + "-g++"))) return entry;
  }
  return std::nullopt;
}

Strings clang_driver(const Toolchain& toolchain) {
  Strings driver{toolchain.layout.tools.at("clang"), "-fno-crash-diagnostics"};
  if (toolchain.llvm && toolchain.llvm->major() >= kFirstLlvmWithDefaultConfig) {
    driver.emplace_back("--no-default-config");
  }
  return driver;
}

Strings sycl_driver(const Toolchain& toolchain) {
  const Layout& layout = toolchain.layout;
  Strings driver = layout.has("icpx") ? Strings{layout.tools.at("icpx"), "-fno-crash-diagnostics"}
                                      : clang_driver(toolchain) + Strings{"--driver-mode=g++"};
  if (const auto gcc = packaged_gcc_target(layout)) {
    driver =
        driver + Strings{"--target=" + gcc->filename().string(), "--gcc-toolchain=" + layout.prefix.string(),
                         "--sysroot=" + (*gcc / "sysroot").string()};
  }
  return driver + Strings{"-fsycl"};
}

Strings nvcc_driver(const Layout& layout) {
  Strings driver{layout.tools.at("nvcc")};
  if (const auto gcc = packaged_gcc_target(layout)) {
    driver = driver + Strings{"-ccbin", layout.prefix / "bin" / (gcc->filename().string() + "-g++")};
  }
  return driver;
}

// What the SYCL driver links into NVPTX device code, in a step that only a full link runs.
std::optional<fs::path> sycl_builtins_for_nvptx(const Layout& layout) {
  for (const char* folder : {"lib/clc", "share/clc"}) {
    fs::path file = layout.prefix / folder / "remangled-l64-signed_char.libspirv-nvptx64-nvidia-cuda.bc";
    if (fs::exists(file)) return file;
  }
  return std::nullopt;
}

}  // namespace

std::map<std::string, Strings> build_commands(const Toolchain& toolchain) {
  const Layout& layout = toolchain.layout;
  std::map<std::string, Strings> commands;
  for (const char* tool : {"llc", "opt", "llvm-as", "llvm-link", "llvm-spirv"}) {
    if (layout.has(tool)) commands[tool] = {layout.tools.at(tool)};
  }
  if (layout.has("clang")) {
    const Strings driver = clang_driver(toolchain);
    commands["clang"] = driver;
    commands["clang_cc1"] = {driver.front(), "-cc1"};
    commands["cuda"] = driver + split("-x cuda --cuda-device-only -nocudainc -nocudalib", ' ') +
                       Strings{"--cuda-path=/nonexistent"};
    commands["hip"] = driver + split("-x hip --cuda-device-only -nogpuinc -nogpulib", ' ') +
                      Strings{"--rocm-path=/nonexistent"};
    for (const char* tool : {"llc", "opt", "llvm-as"}) {
      commands.emplace(tool,
                       Strings{installation::executable(), "internal", "stand-in", driver.front(), tool});
    }
    if (toolchain.products.contains("dpcpp")) commands["sycl"] = sycl_driver(toolchain);
    if (const auto builtins = sycl_builtins_for_nvptx(layout)) commands["libspirv"] = {*builtins};
  }
  if (layout.has("nvcc")) {
    commands["nvcc"] = nvcc_driver(layout);
    if (layout.has("ptxas")) commands["ptxas"] = {layout.tools.at("ptxas")};
  }
  return commands;
}

}  // namespace assay
