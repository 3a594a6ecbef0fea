#include "cli/count_predicate.h"

#include "analysis/compare/tables.h"
#include "workflows/compile_time/session.h"
#include "workflows/compile_time/user_workload.h"

namespace assay {
namespace {

CompileWorkload workload_asked_for(const CountQuestion& question) {
  if (fs::exists(question.workload)) return workload_of_file(question.workload, question.flags);
  const std::vector<CompileWorkload> all = builtin_workloads({});
  const auto found = std::ranges::find(all, question.workload, &CompileWorkload::name);
  if (found == all.end())
    throw Error("{} is neither a file nor a workload of 'bench compile'", question.workload);
  if (!question.flags.empty())
    throw Error("--flags goes with a file, and {} is a built-in workload", question.workload);
  return *found;
}

}  // namespace

void CountQuestion::define_options(CLI::App& command) {
  CLI::Option* slower =
      command.add_option("--slower-than", baseline,
                         "In place of a command: bad if it executes more instructions than this toolchain");
  slower->needs(
      command.add_option("--workload", workload, "For that: one of 'bench compile', or your own file")
          ->needs(slower));
  command.add_option("--flags", flags, "For the file, as one word")->needs(slower);
  add_threshold(command, gate)->needs(slower);
}

Attempt CountQuestion::answer(const Toolchain& toolchain) const {
  using Result = Attempt::Result;
  const Policy policy = policy_of(gate);
  const TemporaryFolder work;
  const std::vector<Results> results =
      measure_compile_time({open_toolchain(baseline), toolchain}, {workload_asked_for(*this)},
                           {.count_threshold = policy.thresholds.at("instructions"),
                            .cache = cache_folder() / kCountCache,
                            .work = work.path()})
          .results;
  if (const TestResult& old = results[0].tests.front(); !old.passed())
    throw Error("{} cannot compile {}: {}", baseline, workload, old.reason);
  const TestResult& test = results[1].tests.front();
  if (!test.passed())
    return {test.reason.starts_with("cut off") ? Result::kFail : Result::kUnsupported, test.reason};
  const Difference difference = compare(results[0], results[1], policy, utc_today()).compile_time.at(0);
  return {difference.verdict == Verdict::kInconclusive ? Result::kUnsupported
          : difference.is_regression                   ? Result::kFail
                                                       : Result::kPass,
          trim(fmt::format("{} {} {}", name_of(difference.verdict), difference.change.text(),
                           difference.remark))};
}

}  // namespace assay
