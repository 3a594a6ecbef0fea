#include "cases/suite.h"
#include "cli/commands.h"
#include "results/records.h"
#include "results/summary.h"
#include "results/verdict.h"
#include "suite/lit.h"
#include "suite/selection.h"

namespace assay {
namespace {

// One folder for each toolchain and shard, so that one run does not replace another's results.
fs::path default_folder(const Toolchain& toolchain, const std::string& shard) {
  static const Regex unsafe(R"([^\w.+-]+)");
  const std::string name =
      toolchain.name + (shard.empty() ? "" : " shard " + replace_all(shard, "/", " of "));
  return fs::path("assay-results") / join(split(unsafe.replace_all(name, " "), ' '), "-");
}

}  // namespace

int run_suite(const RunOptions& options) {
  // What can be wrong with the call is found before a toolchain is downloaded.
  const Shard shard = Shard::parse(options.shard);
  const auto tests = select_tests(load_suite(options.selection.case_folders, options.full), options.selection.filter);
  const Toolchain toolchain = open_toolchain(options.toolchain);

  const fs::path out = options.out.empty() ? default_folder(toolchain, options.shard) : fs::path(options.out);
  const FolderLock lock(out);
  Results results = begin_results(toolchain);
  results.filter = options.selection.filter;
  results.shard = options.shard;
  results.demands = options.demands;
  fmt::print("Testing {}\n\n", describe_toolchain(results.toolchain));
  run_lit(make_plan(toolchain, tests, out / "assay-work"),
          {options.selection.jobs, shard, "Tests", options.verbose}, results);
  write_results(results, out);
  fmt::print("{}{}Results: {}\n", options.verbose ? "\n" : "", summarize(results),
             (out / "results.json").string());
  return objections_to(results).empty() ? kExitOk : kExitToolchainFault;
}

}  // namespace assay
