// Commands for lit, CTest and RUN lines; no public interface.

#include "base/shell.h"
#include "cli/grammar.h"
#include "testing/generated/conformance/conformance.h"
#include "testing/matrix/module_facts.h"
#include "testing/run/ctest.h"
#include "testing/run/execute.h"
#include "testing/run/notes.h"
#include "workflows/runtime/timing.h"

namespace assay {
namespace {

struct InternalCall {
  std::string action;
  Strings operands;
  std::string toolchain;
  std::string flags, llc_flags, opt_flags;
  Strings case_folders;
  bool full = false;
  std::string work;
  std::string not_executed;
  std::string code;
  ScopeChoice scope;
  int llvm = 0;
  std::string cells;
  bool compile_only = false;
  Strings commands;
};

Plan plan_everything(const InternalCall& call) {
  const Scope scope = call.scope.checked();
  const Selection selection =
      select_suite({.scope = scope, .full = call.full, .case_folders = call.case_folders});
  Plan plan = make_plan(open_toolchain(call.toolchain, call.flags), selection.tests, call.work);
  // CTest and lit judge the tests that they are asked for, and would pass on the cases that name no
  // processor.
  for (const std::string& name : scope.names()) {
    const auto runs_for_it = [&](const PlannedTest& test) {
      return Scope::is_about(name, test.target) && test.missing.empty() && test.category != Category::kCase;
    };
    if (std::ranges::none_of(plan.tests, runs_for_it))
      throw Error("this toolchain can run no test for {}", name);
  }
  return plan;
}

// REQUEST ANSWER.
void time_modules(const Strings& operands) {
  try {
    write_scratch(operands.at(1), json_text(time_family(read_json(operands.at(0)))));
  } catch (const DeviceUnavailable& absence) {
    leave_notes({.unsupported = absence.what()});
  }
}

// FOLDER VARIANT -- LLC [-- OPT].
int examine_cells(const InternalCall& call) {
  const auto dashes = std::ranges::find(call.commands, "--");
  generated::Examiner examiner{.variant = generated::Variant::named(call.operands.at(1)),
                               .llc = {call.commands.begin(), dashes},
                               .llvm = call.llvm,
                               .executes = !call.compile_only};
  if (dashes != call.commands.end()) examiner.opt.assign(dashes + 1, call.commands.end());
  examiner.variant.added_to_llc = shell_words(call.llc_flags);
  examiner.variant.added_to_opt = shell_words(call.opt_flags);
  examiner.limits = scaled_limits(examiner.limits);
  own_up_to_crashes("the generator");
  try {
    return generated::run_conformance(call.operands.at(0), examiner, call.cells) ? kExitOk
                                                                                 : kExitToolchainFault;
  } catch (const Error& failure) {
    leave_own_fault(failure.what());
    throw;
  }
}

int act(const InternalCall& call) {
  const Strings& operands = call.operands;
  if (call.action == "ctest-run") return run_for_ctest(operands.at(0));
  if (call.action == "ctest-verdict") return conclude_for_ctest(operands.at(0));
  if (call.action == "conformance") return examine_cells(call);
  if (call.action == "ctest-list") write_ctest_file(plan_everything(call));
  if (call.action == "plan") write_plan(plan_everything(call));
  if (call.action == "execute") fmt::print("{}", serve_lit(read_bytes("/dev/stdin")));
  if (call.action == "resources")
    record_resources(family_named(operands.at(0)), operands.at(1), call.not_executed);
  if (call.action == "resources" && !call.code.empty()) record_code(family_named(operands.at(0)), call.code);
  if (call.action == "facts")
    record_facts(facts_of_module(operands.at(0), operands.at(1), operands.at(2), operands.at(3)),
                 call.not_executed);
  if (call.action == "time") time_modules(operands);
  return kExitOk;
}

}  // namespace

void define_internal(Grammar& grammar) {
  auto [internal, call] = grammar.command("internal", "", act);
  internal.group("");
  const Strings actions{"ctest-run", "ctest-verdict", "ctest-list",  "plan", "execute",
                        "resources", "time",          "conformance", "facts"};
  internal.add_option("ACTION", call.action)->required()->check(CLI::IsMember(actions));
  internal.add_option("OPERAND", call.operands);
  add_toolchain(internal, call.toolchain);
  add_case_folders(internal, call.case_folders);
  internal.add_flag("--full", call.full);
  internal.add_option("--flags", call.flags);
  internal.add_option("--llc-flags", call.llc_flags);
  internal.add_option("--opt-flags", call.opt_flags);
  internal.add_option("--work", call.work);
  internal.add_option("--not-executed", call.not_executed);
  internal.add_option("--code", call.code);
  add_scope(internal, call.scope);
  internal.add_option("--llvm", call.llvm);
  internal.add_option("--cells", call.cells);
  internal.add_flag("--compile-only", call.compile_only);
  call.commands = grammar.foreign_command();
}

}  // namespace assay
