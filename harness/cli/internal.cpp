#include "cases/corpus.h"
#include "cli/commands.h"
#include "suite/ctest.h"
#include "suite/execute.h"
#include "suite/plan_json.h"
#include "support/error.h"
#include "toolchain/stand_in.h"

namespace assay {
namespace {

Plan plan_everything(const PlanOptions& options) {
  const std::vector<Case> cases = load_corpus(options.case_folders);
  return make_plan(open_toolchain(options.toolchain), cases, options.work);
}

}  // namespace

int plan_for_lit(const PlanOptions& options) {
  write_plan(plan_everything(options));
  return kExitOk;
}

int plan_for_ctest(const PlanOptions& options) {
  write_ctest_file(plan_everything(options));
  return kExitOk;
}

int execute_for_lit() {
  fmt::print("{}", serve_lit(read_bytes("/dev/stdin")));
  return kExitOk;
}

int stand_in(const Strings& clang_tool_and_arguments) {
  const Strings& words = clang_tool_and_arguments;
  replace_process(Strings{words.at(0)} + clang_arguments_for(words.at(1), {words.begin() + 2, words.end()}),
                  current_environment());
}

}  // namespace assay
