#include "testing/project/unit.h"

#include "base/error.h"
#include "base/regex.h"
#include "base/shell.h"
#include "testing/project/nvcc_flags.h"

namespace assay {
namespace {

// A unit whose name and processor are still open.
struct UnitOfEntry {
  DeviceUnit unit;
  Strings processors;
};

// Most entries of a large project are for the host, and this spares them the reading of their flags.
bool may_be_for_a_device(const Entry& entry) {
  static const Regex sign(R"(\n(@|-x|-fsycl|-fopenmp|--config)|\.(cu|hip|cl|clcpp)$)");
  return entry.is_for("nvcc") || entry.is_for("hipcc") || entry.is_for("dpcpp") ||
         sign.found_in("\n" + join(entry.words, "\n") + entry.file.extension().string());
}

std::optional<UnitOfEntry> read_nvcc_entry(const Entry& entry) {
  const NvccCommand command = NvccCommand::read(entry.flags());
  // The wrapper of Kokkos makes CUDA of every C++ file.
  const bool is_cuda = command.language.empty() ? entry.file.extension() == ".cu" || entry.is_for("wrapper")
                                                : command.language == "cu";
  if (!is_cuda) return std::nullopt;
  return UnitOfEntry{{{.target = {Language::kCuda, BackEnd::kNvptx}},
                      entry.file,
                      entry.folder,
                      true,
                      command.flags,
                      "",
                      command.is_relocatable,
                      command.for_ptxas,
                      entry.program.parent_path().parent_path()},
                     command.processors};
}

Target target_of_clang_entry(const Entry& entry, const Strings& flags) {
  const std::string language = source_language(flags, entry.file);
  // Bear also records the steps into which a driver divides its work.
  if (has_flag(flags, "--(cuda|offload)-host-only|-cc1|-E")) return {};
  if (language == "cuda") return {Language::kCuda, BackEnd::kNvptx};
  if (language == "hip") return {Language::kHip, BackEnd::kAmdgpu};
  if (language == "cl" || language == "clcpp") return {Language::kSpirv, BackEnd::kSpirv};
  if (contains(flags, "-fsycl") || entry.is_for("dpcpp")) return {Language::kSycl, BackEnd::kSpirv};
  const bool offloads = has_flag(flags, "-fi?openmp.*") &&
                        has_flag(flags, "-fopenmp-targets=.*|--offload-arch=.*|-foffload=.*(nvptx|amdgcn).*");
  return {offloads ? Language::kOpenMp : Language::kOther};
}

// Sorts one flag, which `value` follows if it has one apart. Says whether it took that too.
bool sort_clang_flag(const std::string& flag, const std::string& value, UnitOfEntry& read) {
  static const Regex processors(R"(^(?:--offload-arch|--cuda-gpu-arch|-fsycl-targets)=(.*)$)");
  static const Regex of_the_stage(
      R"(-[cS]|-x(cuda|hip|c\+\+)|-fsycl(-device-only)?|-fsyntax-only|--genco|--hip-link|-emit-llvm|--driver-mode=.*|)"
      R"(--(cuda|offload)-device-only|-fno-(gpu|cuda)-rdc|--(no-)?gpu-bundle-output|-f(color-diagnostics|diagnostics-color.*))");
  // They name what only the compiler that made it can read, or leave code generation to the linker.
  static const Regex unfit(R"(-f(pass-)?plugin.*|-f(offload-)?lto.*|-include-pch)");
  DeviceUnit& unit = read.unit;
  static const Regex own_headers(R"(.*/lib/clang/[\d.]+/include(/\.\.)?)");
  if (flag == "-Xclang" && value == "-emit-obj") return true;
  if (flag == "-isystem" && own_headers.matches_whole(value)) return true;  // hipcc names its clang's.
  if (const std::string list = processors.capture(flag); !list.empty()) {
    read.processors = read.processors + split(list, ',');
  } else if (flag == "-fgpu-rdc" || flag == "-fcuda-rdc") {
    unit.is_relocatable = true;
  } else if (flag == "-Xcuda-ptxas") {
    unit.for_ptxas.push_back(value);
  } else if (unfit.matches_whole(flag)) {
    unit.dropped.push_back(flag);
  } else if (!of_the_stage.matches_whole(flag) &&
             (flag != "-x" || unit.target.language == Language::kSpirv)) {
    unit.flags.push_back(flag);
    return false;
  }
  return flag == "-x" || flag == "-Xcuda-ptxas" || flag == "-include-pch";
}

std::optional<UnitOfEntry> read_clang_entry(const Entry& entry) {
  // So CMake writes it. The header itself is included next, and so nothing is lost but time.
  static const Regex precompiled(R"(\n-Xclang\n-include-pch\n-Xclang\n)");
  const Strings flags =
      lines_of(precompiled.replace_all("\n" + join(entry.flags(), "\n"), "\n-include-pch\n").substr(1));
  UnitOfEntry read{{{.target = target_of_clang_entry(entry, flags)}, entry.file, entry.folder}};
  if (read.unit.target.language == Language::kOther) return std::nullopt;
  for (std::size_t index = 0; index < flags.size(); ++index)
    index += sort_clang_flag(flags[index], index + 1 < flags.size() ? flags[index + 1] : "", read) ? 1 : 0;
  return read;
}

// What is compiled ahead of time for one of Intel's devices is the same SPIR-V until then.
Strings processors_to_check(const UnitOfEntry& read, const Scope& scope) {
  static const Regex through_spirv(R"(^(spir64|intel_gpu).*)");
  const Target& target = read.unit.target;
  if (Strings chosen = scope.processors_of(target.back_end); !chosen.empty()) return chosen;
  Strings processors;
  for (const std::string& written : read.processors) {
    const std::string processor = through_spirv.replace_all(written, "spir64");
    if (processor != "native" && !contains(processors, processor)) processors.push_back(processor);
  }
  if (!processors.empty()) return processors;
  if (target.back_end == BackEnd::kNvptx) return {"sm_75"};
  return {target.back_end == BackEnd::kAmdgpu  ? "gfx90a"
          : target.language == Language::kSycl ? "spir64"
                                               : ""};
}

DeviceUnit on_processor(DeviceUnit unit, const std::string& entry_name, const std::string& target_id) {
  const std::string language = name_of(unit.target.language);
  unit.name = fmt::format("project/{}/{}{}{}", entry_name, language, target_id.empty() ? "" : "-",
                          replace_all(target_id, ":", "-"));
  unit.category = Category::kProject;
  unit.labels = {language, "project"};
  unit.target_id = target_id;
  unit.source_name = Regex(R"(#\d+$)").replace_all(entry_name, "");
  if (target_id != "spir64") unit.target.processor = target_id.substr(0, target_id.find(':'));
  if (unit.target.language == Language::kOpenMp) {
    unit.obstacle = "check does not compile OpenMP's target regions";
  } else if (!target_id.empty() && back_end_of(target_id) != unit.target.back_end) {
    unit.obstacle = fmt::format("check does not compile {} for {}", language, target_id);
  }
  return unit;
}

// Says whether it has device code.
bool add_units(const Entry& entry, const Scope& scope, Project& project) {
  const auto read = entry.is_for("nvcc") ? read_nvcc_entry(entry) : read_clang_entry(entry);
  for (const std::string& processor : read ? processors_to_check(*read, scope) : Strings{})
    project.units.push_back(on_processor(read->unit, entry.name, processor));
  return read.has_value();
}

// A file with no level of optimisation is taken to be meant for a release.
Project read_sources(const Strings& files, const Strings& flags, const Scope& scope) {
  const bool is_for_nvcc =
      has_flag(flags, "--?(arch|gencode|generate-code|gpu-architecture|expt-|rdc|use_fast_math).*|-G|cu");
  Project project;
  Strings names;
  for (const std::string& given : files) {
    const fs::path file = fs::absolute(given).lexically_normal();
    const std::string name = name_of_source(file, fs::current_path());
    if (contains(names, name)) throw Error("two sources are named {}", name);
    names.push_back(name);
    const Entry entry{name, file, fs::current_path(), is_for_nvcc ? "nvcc" : "clang++",
                      has_flag(flags, "-O.*") ? flags : Strings{"-O3"} + flags};
    if (!add_units(entry, scope, project))
      throw Error("{} is not known to be device code: say what it is, as in --flags='-x hip'", given);
  }
  return project;
}

}  // namespace

Project Project::read(const Strings& inputs, const FlagChanges& changes, const Scope& scope) {
  const auto is_database = [](const fs::path& input) {
    return input.extension() == ".json" || fs::is_directory(input);
  };
  const Strings added = shell_words(changes.added);
  const Regex removed(changes.removed);
  if (std::ranges::none_of(inputs, is_database)) return read_sources(inputs, added, scope);
  if (inputs.size() > 1) throw Error("give one compilation database, or else only source files");
  CompilationDatabase database = CompilationDatabase::read(inputs.front());
  Project project{.mistakes = database.mistakes};
  for (Entry& entry : database.entries) {
    if (!may_be_for_a_device(entry)) {
      ++project.host_entries;
      continue;
    }
    try {
      if (!changes.removed.empty()) {
        entry.words = entry.flags();
        std::erase_if(entry.words, [&](const std::string& word) { return removed.matches_whole(word); });
      }
      entry.words = entry.words + added;
      if (!add_units(entry, scope, project)) ++project.host_entries;
    } catch (const Error& mistake) {
      project.mistakes.push_back(fmt::format("{}: {}", entry.name, mistake.what()));
    }
  }
  return project;
}

}  // namespace assay
