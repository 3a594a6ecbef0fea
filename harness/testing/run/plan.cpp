#include "testing/run/plan.h"

#include <cmath>
#include <random>

#include "base/installation.h"
#include "base/shell.h"
#include "model/assembly.h"
#include "testing/generated/conformance/records.h"
#include "toolchain/features.h"
#include "toolchain/product.h"

namespace assay {
namespace {

// A file with CRLF or a byte order mark is run from a clean copy: LLVM's IR parser rejects the mark.
fs::path source_of(const Test& test, const fs::path& copy) {
  if (!test.file.empty() && test.text.size() == fs::file_size(test.file)) return test.file;
  write_scratch(copy, test.text);
  return copy;
}

// A case is evidence of one bug under its own flags, and so is left as it is.
bool gets_added_flags(const Toolchain& toolchain, const TestInfo& test) {
  return !toolchain.flags.empty() && test.category != Category::kCase;
}

Strings flags_added_to(const std::string& tool, const Toolchain& toolchain) {
  const auto found = toolchain.added_flags.find(tool);
  return found == toolchain.added_flags.end() ? Strings{} : found->second;
}

void bind_added_flags(const Toolchain& toolchain, const Script& script, PlannedTest& test) {
  // A conformance test also writes them into the files that reproduce its cells.
  for (const char* tool : {"llc", "opt"}) {
    test.substitutions.emplace_back(fmt::format(R"(%\{{{}-flags\}})", tool),
                                    shell_word(shell_command(flags_added_to(tool, toolchain))));
  }
  const auto takes_some = [&](const std::string& tool) { return toolchain.added_flags.contains(tool); };
  if (!gets_added_flags(toolchain, test) || !test.missing.empty()) return;
  if (std::ranges::none_of(script.needs, takes_some)) {
    test.missing = "its tools accept none of the flags";
  } else if (toolchain.refusers_of_flags.contains(test.target.back_end)) {
    test.missing =
        fmt::format("the {} back end compiles nothing with the flags", name_of(test.target.back_end));
  }
  test.applies = test.applies && test.missing.empty();
}

void bind_commands(const Toolchain& toolchain, const Script& script, PlannedTest& test) {
  const auto substitute = [&](const std::string& name, const Strings& command) {
    test.substitutions.emplace_back(fmt::format(R"(%{}(?![\w-]))", name), shell_command(command));
  };
  if (test.missing.empty()) test.missing = first_lack(toolchain, script.needs);
  if (test.missing.empty() && (test.category == Category::kKernel || test.category == Category::kLibrary))
    test.missing = lack_of_processor(toolchain, script.needs, test.target.processor);
  test.applies = is_meant_for(toolchain, script.needs);
  for (const std::string& feature : script.features) {
    if (is_gap(toolchain, feature)) test.gaps.push_back(feature);
  }
  for (const std::string& need : script.needs) {
    if (toolchain.broken.contains(need)) test.expectation.broken_tool = describe_feature(need);
    if (const auto command = toolchain.commands.find(need); command != toolchain.commands.end()) {
      const bool is_extended = gets_added_flags(toolchain, test) && test.category != Category::kConformance;
      substitute(need, command->second + (is_extended ? flags_added_to(need, toolchain) : Strings{}));
      if (tool_named(need)->is_compiler) test.compilers.push_back(shell_command(command->second));
    }
  }
  bind_added_flags(toolchain, script, test);
  substitute("assay", {installation::executable()});
  test.substitutions.emplace_back(R"(%\{kernels\})", shell_word((installation::data() / "kernels").string()));
  test.substitutions.emplace_back(R"(%\{llvm\})", std::to_string(toolchain.llvm_major()));
  substitute("s", {test.source});
  test.substitutions.emplace_back("%t", shell_word((test.scratch / "t").string()));
}

void bind_library(const Toolchain& toolchain, const Test& item, PlannedTest& test) {
  test.substitutions.emplace_back(R"(%\{libraries\})",
                                  shell_word((installation::data() / "libraries").string()));
  try {
    if (test.missing.empty())
      test.substitutions.emplace_back(R"(%\{library\})", shell_command(item.library_flags(toolchain)));
  } catch (const Error& lack) {
    test.missing = lack.what();
  }
}

PlannedTest plan_test(const Toolchain& toolchain, const Test& item, const fs::path& work,
                      const fs::path& scratch) {
  PlannedTest test{item, source_of(item, work / "sources" / item.name), scratch / item.name, item.obstacle};
  test.environment = item.environment;
  test.is_moved = item.is_moved;
  test.code_folder = work / kCodeFolder;
  test.limits = scaled_limits(item.limits);
  test.expectation.assertions = toolchain.assertions;
  // What is known of a release was found without the flags.
  const bool expects_nothing = gets_added_flags(toolchain, item);
  for (const auto& [bug, affects, cells] : item.risks) {
    if (expects_nothing || !affects.includes(toolchain.products, toolchain.assertions)) continue;
    if (cells.empty()) test.expectation.bugs.push_back(bug);
    if (!cells.empty()) test.expectation.cells.risks.push_back({cells, bug});
  }
  if (item.category == Category::kConformance && !expects_nothing)
    test.expectation.cells.untraced = generated::untraced_cells(item.name, toolchain.products);
  bind_commands(toolchain, item.script, test);
  if (item.library_flags) bind_library(toolchain, item, test);
  return test;
}

// Gives the folder for the tests' files, which work/tests leads to. Its name is new each time, so that
// what is left running of a killed run cannot write into this one.
fs::path clear_for_run(const fs::path& work, const Toolchain& toolchain, const std::vector<Test>& tests) {
  std::vector<fs::path> inputs{toolchain.layout.prefix / "bin"};
  for (const Test& test : tests) inputs.push_back(test.file);
  for (const fs::path& input : inputs) {
    if (fs::exists(work) &&
        fs::weakly_canonical(input).string().starts_with(fs::canonical(work).string() + "/"))
      throw Error("{} is an input, but lies in {}, which every run empties", input.string(), work.string());
  }
  std::error_code written_to_by_orphans;
  fs::remove_all(work, written_to_by_orphans);
  const std::string name = fmt::format("tests-{:08x}", std::random_device()());
  fs::create_directories(work / name);
  fs::remove(work / "lit.json");
  fs::remove_all(work / "tests");
  fs::create_directory_symlink(name, work / "tests");
  return work / name;
}

}  // namespace

Limits scaled_limits(Limits limits) {
  const std::string setting = installation::setting("ASSAY_LIMIT_FACTOR");
  if (setting.empty()) return limits;
  constexpr double kLargestFactor = 1000;
  const double factor = parse_number<double>(setting).value_or(0);
  if (std::isnan(factor) || factor < 1 || factor > kLargestFactor) {
    throw Error("ASSAY_LIMIT_FACTOR is '{}', not a number from 1 to {}", setting, kLargestFactor);
  }
  return {limits.seconds * factor,
          static_cast<std::uint64_t>(static_cast<double>(limits.megabytes) * factor)};
}

Plan make_plan(const Toolchain& toolchain, const std::vector<Test>& tests, const fs::path& work) {
  Plan plan{.work = fs::absolute(work).lexically_normal()};
  const fs::path scratch = clear_for_run(plan.work, toolchain, tests);
  for (const Test& item : tests) {
    plan.tests.push_back(plan_test(toolchain, item, plan.work, scratch));
    for (const std::string& feature : item.script.features) {
      if (has_feature(toolchain, feature)) plan.features.insert(feature);
    }
  }
  return plan;
}

}  // namespace assay
