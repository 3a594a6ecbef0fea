#include "toolchain/toolchain.h"

#include <ranges>

#include "toolchain/compile_job.h"
#include "toolchain/product.h"

namespace assay {
namespace {

const std::map<BackEnd, std::string> kGpuTriples{{BackEnd::kNvptx, "nvptx64-nvidia-cuda"},
                                                 {BackEnd::kAmdgpu, "amdgcn-amd-amdhsa"},
                                                 {BackEnd::kSpirv, "spirv64-unknown-unknown"}};

// The first word of each indented line.
Strings entries_of(const std::string& listing) {
  static const Regex entry(R"((?m)^[ \t]+(\S+))");
  return entry.capture_all(listing);
}

Strings registered_architectures(const Layout& layout) {
  for (const auto& [tool, flag] :
       {std::pair{"llc", "--version"}, {"clang", "-print-targets"}, {"opt", "--version"}}) {
    if (!layout.has(tool)) continue;
    const std::string answer = ask({layout.tools.at(tool), flag}).output;
    const std::size_t list = answer.find("Registered Targets:");
    if (list != std::string::npos) return entries_of(answer.substr(list));
  }
  return {};
}

Strings listed_processors(const Layout& layout, const std::string& triple) {
  const Strings question =
      layout.has("llc")
          ? Strings{layout.tools.at("llc"), "-mtriple=" + triple, "-mcpu=help", "-o", "-"}
          : Strings{layout.tools.at("clang"), "-cc1", "-triple", triple, "-print-supported-cpus"};
  const std::string answer = ask(question).output;
  return mentions(answer, "Available CPUs") ? entries_of(answer.substr(0, answer.find("Available features")))
                                            : Strings{};
}

// What a toolchain will not list is taken as present, so that its tests run and speak for it.
void probe_back_ends(Toolchain& toolchain) {
  if (!toolchain.commands.contains("llc")) return;
  const Strings registered = registered_architectures(toolchain.layout);
  const auto is_present = [&](const std::string& name) {
    return registered.empty() || contains(registered, name);
  };
  if (is_present(replace_all(machine_architecture(), "x86_64", "x86-64")))
    toolchain.back_ends[BackEnd::kHost] = {};
  for (const auto& [back_end, triple] : kGpuTriples) {
    if (!is_present(split(triple, '-').front())) continue;
    toolchain.back_ends[back_end] =
        back_end == BackEnd::kSpirv ? Strings{} : listed_processors(toolchain.layout, triple);
  }
}

void run_controls(Toolchain& toolchain) {
  const TemporaryFolder folder;
  write_scratch(folder.path() / "control.c", "int control(int x) { return x; }\n");
  write_scratch(folder.path() / "control.ll",
                "target triple = \"spir64-unknown-unknown\"\ndefine void @control() {\n  ret void\n}\n");
  std::map<Strings, bool> works;
  const auto control = [&](const std::string& feature, const Strings& call) {
    if (call.empty() || !toolchain.commands.contains(call.front())) return;
    if (!works.contains(call)) {
      const fs::path output = folder.path() / (call.front() + ".out");
      const CompileJob job{.arguments = toolchain.commands.at(call.front()) +
                                        Strings(call.begin() + 1, call.end()) + Strings{"-o", output},
                           .limits = kQuestionLimits,
                           .folder = folder.path(),
                           .output = output};
      works[call] = job.run().passed() && mentions(read_bytes(output), "control");
    }
    if (!works[call]) toolchain.broken.insert(feature);
  };
  // A foundation goes before what is built on it.
  for (const Product& product : std::views::reverse(products())) {
    for (const Tool& tool : product.tools) control(tool.name, tool.control);
  }
  for (const auto& [back_end, triple] : kGpuTriples) {
    if (toolchain.back_ends.contains(back_end))
      control(name_of(back_end), {"llc", "-mtriple=" + triple, "control.ll"});
  }
}

}  // namespace

void probe_abilities(Toolchain& toolchain) {
  probe_back_ends(toolchain);
  run_controls(toolchain);
}

std::set<BackEnd> find_refusers_of_flags(const Toolchain& toolchain) {
  std::set<BackEnd> refusers;
  if (!toolchain.added_flags.contains("llc")) return refusers;
  const TemporaryFolder folder;
  write_scratch(folder.path() / "empty.ll", "");
  const Strings llc = toolchain.commands.at("llc") + toolchain.added_flags.at("llc");
  for (const auto& [back_end, triple] : kGpuTriples) {
    if (!toolchain.back_ends.contains(back_end) || toolchain.broken.contains(name_of(back_end))) continue;
    const Attempt attempt =
        CompileJob{.arguments = llc + Strings{"-mtriple=" + triple, "empty.ll", "-o", "empty.out"},
                   .limits = kQuestionLimits,
                   .folder = folder.path()}
            .run();
    if (!attempt.passed() && kind_of_failed_compile(attempt.output) == "rejects-valid")
      refusers.insert(back_end);
  }
  return refusers;
}

}  // namespace assay
