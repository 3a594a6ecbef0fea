#include "workflows/compile_time/workload.h"

#include "base/error.h"
#include "base/installation.h"
#include "base/shell.h"
#include "base/toml.h"
#include "testing/cases/script.h"
#include "testing/kit/family.h"
#include "testing/suite.h"
#include "toolchain/invocation.h"
#include "toolchain/products/llvm.h"

namespace assay {
namespace {

CompileWorkload with_command(const std::string& name, const std::string& command) {
  try {
    return {name, target_of(command), split(command, ' '), read_script({{1, "RUN", command}}).needs};
  } catch (const CaseMistake& mistake) {
    throw Error("the workload {}: {}", name, mistake.message);
  }
}

void add_source(const std::string& name, const fs::path& file, const std::string& target, TomlNode settings,
                std::vector<CompileWorkload>& workloads) {
  const std::string command = settings[file.extension() == ".cl" ? "cl" : "cpp"].value_or("");
  if (command.empty()) return;
  CompileWorkload workload = with_command(name + "-" + target, command);
  workload.needs = workload.needs + strings_in(settings["requires"]);
  workload.command.emplace_back("-DFEW_SHAPES");
  workload.inputs = {{0, file}};
  if (file.stem() == "kernel") workload.family = name;
  workload.assembler = split(settings["assembler"].value_or(""), ' ');
  workloads.push_back(workload);
}

std::vector<CompileWorkload> on_processors(const std::vector<CompileWorkload>& workloads,
                                           const Scope& scope) {
  std::vector<CompileWorkload> all;
  for (const CompileWorkload& usual : workloads) {
    const std::string& own = usual.target.processor;
    const Strings processors = scope.processors_of(usual.target.back_end);
    if (processors.empty() || own.empty() || contains(processors, own)) all.push_back(usual);
    for (const std::string& processor : processors) {
      if (own.empty() || processor == own) continue;
      CompileWorkload& moved = all.emplace_back(usual);
      moved.name += "-" + processor;
      moved.target.processor = processor;
      for (Strings* words : {&moved.command, &moved.needs, &moved.assembler}) {
        for (std::string& word : *words) word = replace_all(word, own, processor);
      }
      if (moved.command.front() == "%cuda")
        moved.command = moved.command + split(ptx_feature_for(processor), ' ');
    }
  }
  return all;
}

}  // namespace

std::vector<CompileWorkload> builtin_workloads(const Scope& scope) {
  const fs::path home = installation::data() / "bench/compile";
  const toml::table table = read_toml(home / "workloads.toml");
  std::vector<CompileWorkload> workloads;
  for (const fs::path& family : list_folder(installation::data() / "kernels")) {
    for (const fs::path& file : {family / "kernel.h", family / "kernel.cl"}) {
      if (!fs::exists(file)) continue;
      for (const auto& [target, settings] : *table["target"].as_table()) {
        add_source(family.filename(), file, std::string(target.str()), TomlNode(settings), workloads);
      }
    }
  }
  for (const TomlNode unit : elements_of(table["unit"])) {
    for (const std::string& target : strings_in(unit["targets"])) {
      add_source(unit["name"].value_or(""), home / unit["file"].value_or(""), target, table["target"][target],
                 workloads);
    }
  }
  for (const TomlNode generator : elements_of(table["generator"])) {
    const std::string name = generator["name"].value_or("");
    CompileWorkload& workload = workloads.emplace_back(
        with_command(name, std::string("%llc -O2 ") + generator["flags"].value_or("")));
    workload.generator = home / "generators" / generator["script"].value_or("");
    for (const TomlNode size : elements_of(generator["sizes"]))
      workload.inputs.push_back({size.value_or(0), {}});
  }
  for (const LibrarySource& source : library_sources()) {
    for (const auto& [target, command] :
         *table["libraries"][source.file.extension().string().substr(1)].as_table()) {
      CompileWorkload& workload = workloads.emplace_back(
          with_command(source.name + "-" + std::string(target.str()), command.value_or("")));
      workload.needs = workload.needs + source.needs;
      workload.inputs = {{0, source.file}};
      workload.library = source;
    }
  }
  return on_processors(workloads, scope);
}

std::vector<CompileWorkload> usual_workloads(const std::string& filter, const Scope& scope) {
  std::vector<CompileWorkload> workloads = builtin_workloads(scope);
  drop_unasked_libraries(workloads, filter, scope,
                         [](const CompileWorkload& workload) { return workload.library.has_value(); });
  const auto is_unasked = [&](const CompileWorkload& workload) {
    return !workload.family.empty() && !is_core_family(workload.family) && !mentions(filter, workload.family);
  };
  if (filter.empty() || !std::ranges::all_of(matching(workloads, filter, scope), is_unasked))
    std::erase_if(workloads, is_unasked);
  return workloads;
}

void generate_inputs(CompileWorkload& workload, const fs::path& folder) {
  if (workload.generator.empty()) return;
  fs::create_directories(folder);
  for (auto& [size, file] : workload.inputs) {
    file = fs::absolute(folder / fmt::format("{}-{}.ll", workload.name, size));
    const std::string script =
        shell_command({installation::judges() / "python3", "-IS", workload.generator, std::to_string(size)});
    const Completion done = run({.arguments = {"sh", "-c", script + " > " + shell_word(file.string())}});
    if (!done.succeeded()) throw Error("{} failed: {}", workload.generator.string(), first_line(done.output));
  }
}

}  // namespace assay
