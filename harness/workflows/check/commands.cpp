#include "workflows/check/commands.h"

#include "base/installation.h"
#include "testing/project/nvcc_flags.h"
#include "toolchain/features.h"
#include "toolchain/products/llvm.h"
#include "workflows/compile_time/surroundings.h"

namespace assay {
namespace {

// The headers of two CUDA toolkits do not mix. So the user's own come after the pinned ones, where they still
// give the libraries that those lack, such as cuBLAS.
Strings with_toolkit_last(Strings flags, const DeviceUnit& unit) {
  const auto is_toolkit = [&](const fs::path& folder) {
    return fs::exists(unit.folder / folder / "cuda_runtime.h");
  };
  for (std::size_t index = 0; index + 1 < flags.size(); ++index) {
    if ((flags[index] == "-I" || flags[index] == "-isystem") && is_toolkit(flags[index + 1]))
      flags[index] = "-idirafter";
  }
  if (unit.toolkit.is_absolute() && is_toolkit(unit.toolkit / "include"))
    flags = flags + Strings{"-idirafter", unit.toolkit / "include"};
  return flags;
}

// A toolchain from the catalog names the host's compiler that it can work with.
Carried for_nvcc(const DeviceUnit& unit, const Toolchain& toolchain) {
  static const Regex host_compiler("--?(ccbin|compiler-bindir)(=.*)?");
  const Carried carried = unit.is_for_nvcc ? Carried{unit.flags} : clang_to_nvcc(unit.flags);
  const bool has_its_own = contains(toolchain.commands.at("nvcc"), "-ccbin");
  Carried kept{{"%nvcc"}, carried.dropped};
  for (auto flag = carried.flags.begin(); flag < carried.flags.end(); ++flag) {
    if (!has_its_own || !host_compiler.matches_whole(*flag)) {
      kept.flags.push_back(*flag);
    } else if (!mentions(*flag, "=") && flag + 1 < carried.flags.end()) {
      ++flag;
    }
  }
  if (unit.is_relocatable) kept.flags.emplace_back("-rdc=true");
  kept.flags = kept.flags + Strings{"-x", "cu", "-arch=" + unit.target_id, "-ptx"};
  return kept;
}

Carried for_clang(const DeviceUnit& unit) {
  const Language language = unit.target.language;
  Carried carried = unit.is_for_nvcc ? nvcc_to_clang(unit.flags) : Carried{unit.flags};
  Strings& flags = carried.flags;
  flags.emplace_back("-Wno-unused-command-line-argument");
  if (language == Language::kSycl) {
    // spirv-val does not know where the declarations of this extension belong.
    flags = Strings{"%sycl"} + flags +
            split(
                "-fsycl-device-only -fsycl-device-obj=spirv -Xspirv-translator "
                "--spirv-ext=-SPV_INTEL_memory_access_aliasing -x c++",
                ' ');
    return carried;
  }
  if (language == Language::kSpirv) return {Strings{"%clang"} + flags};
  if (unit.is_for_nvcc)
    flags =
        with_toolkit_last(flags, unit) + Strings{"-include", installation::data() / "libraries/as_nvcc.h"};
  if (language == Language::kCuda && unit.is_relocatable) flags.emplace_back("-fgpu-rdc");
  if (language == Language::kHip && unit.is_relocatable) carried.dropped.emplace_back("-fgpu-rdc");
  // For -c the driver would call whichever lld is on PATH, and some releases leave code generation to that.
  const Strings stage = language == Language::kHip ? Strings{"-Xclang", "-emit-obj"}
                                                   : split(ptx_feature_for(unit.target.processor), ' ');
  flags = Strings{"%clang", "--driver-mode=g++"} + flags + stage +
          Strings{"-x", name_of(language), "--offload-arch=" + unit.target_id};
  return carried;
}

Strings needs_of(const DeviceUnit& unit) {
  if (unit.target.language == Language::kSycl) return {"sycl", "dpcpp-2024+"};
  // Before that, clang calls out to the translator.
  if (unit.target.language == Language::kSpirv) return {"clang", "spirv", "llvm-21+"};
  Strings needs{"clang", name_of(unit.target.back_end)};
  if (is_feature(unit.target.processor)) needs.push_back(unit.target.processor);
  return needs;
}

UnitCommand command_for(const DeviceUnit& unit, const Toolchain& toolchain) {
  const bool goes_to_nvcc = unit.target.language == Language::kCuda && toolchain.commands.contains("nvcc") &&
                            (unit.is_for_nvcc || !toolchain.commands.contains("clang"));
  const Carried carried = goes_to_nvcc ? for_nvcc(unit, toolchain) : for_clang(unit);
  UnitCommand command{
      {unit.name, unit.target, carried.flags, goes_to_nvcc ? Strings{"nvcc"} : needs_of(unit), unit.folder},
      unit.dropped + carried.dropped,
      unit.obstacle};
  command.workload.inputs = {{0, unit.file}};
  if (command.lack.empty()) command.lack = first_lack(toolchain, command.workload.needs);
  if (command.lack.empty())
    command.lack = lack_of_processor(toolchain, command.workload.needs, unit.target.processor);
  return command;
}

}  // namespace

bool UnitCommand::is_optimised() const {
  const Strings& words = workload.command;
  if (calls_nvcc()) return !has_flag(words, "-G|--device-debug") || has_flag(words, "--?dopt.*");
  const auto level =
      std::find_if(words.rbegin(), words.rend(), [](const auto& word) { return word.starts_with("-O"); });
  // OpenCL and SYCL are optimised unless they are told not to be.
  return level == words.rend() ? workload.target.back_end == BackEnd::kSpirv : *level != "-O0";
}

UnitCommand UnitCommand::at_the_other_level() const {
  UnitCommand other = *this;
  Strings& words = other.workload.command;
  if (!calls_nvcc()) {
    words.emplace_back(is_optimised() ? "-O0" : "-O2");
    return other;
  }
  static const Regex debugging(R"(\n(-G|--device-debug|--?dopt[\n=]on|-lineinfo|--generate-line-info)\b)");
  words = lines_of(debugging.replace_all(join(words, "\n"), ""));
  if (is_optimised()) words.emplace_back("-G");
  return other;
}

UnitCommands commands_for(const std::vector<DeviceUnit>& units, const std::vector<Toolchain>& toolchains,
                          const CheckCache& cache, const std::string& identity) {
  Surroundings surroundings(toolchains, Surroundings::Purpose::kExecuting);
  surroundings.has_passed_before = [&](const Strings& trial) {
    return cache.find(Strings{identity} + trial).has_value();
  };
  surroundings.on_pass = [&](const Strings& trial) { cache.keep(Strings{identity} + trial, ""); };
  UnitCommands commands;
  for (const Toolchain& toolchain : toolchains) {
    std::vector<UnitCommand>& own = commands.by_toolchain.emplace_back();
    for (const DeviceUnit& unit : units) {
      UnitCommand& command = own.emplace_back(command_for(unit, toolchain));
      if (!command.lack.empty()) continue;
      surroundings.supply(command.workload);
      command.lack = first_lack(toolchain, command.workload.needs);
    }
  }
  commands.supplied = surroundings.stand_ins();
  return commands;
}

}  // namespace assay
