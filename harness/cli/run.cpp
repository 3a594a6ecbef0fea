// The commands that test a toolchain: run and bundle.

#include "analysis/merge.h"
#include "cli/grammar.h"
#include "model/verdict.h"
#include "testing/run/lit.h"
#include "testing/suite.h"
#include "workflows/bundle/bundle.h"

namespace assay {
namespace {

struct RunCall {
  std::string toolchain;
  std::string flags;
  RunOptions options;
  ScopeChoice scope;
  std::string bundle;
  std::string out;
  Schedule schedule{.progress_label = "Tests"};
  HistoryChoice history;

  Detail detail() const { return schedule.verbose ? Detail::kLists : Detail::kOneScreen; }
};

int run_bundle(const RunCall& call) {
  const Bundle bundle = Bundle::open(call.bundle);
  const fs::path out = results_folder(call.out, bundle.built.toolchain.name);
  if (fs::weakly_canonical(out) == fs::canonical(bundle.folder))
    throw Error("--out must not be the bundle itself");
  const FolderLock lock(out);
  return conclude(bundle.verify(call.options), out, call.history, call.detail());
}

int run_selected(const RunCall& call, const Selection& selection) {
  const Toolchain toolchain = open_toolchain(call.toolchain, call.flags);
  const RunOptions& options = call.options;
  Strings subject{toolchain.name, options.scope.text(), options.rerun_of.empty() ? "" : "rerun"};
  if (!options.shard.text.empty())
    subject.push_back(fmt::format("shard {} of {}", options.shard.index, options.shard.count));
  fs::path out = results_folder(call.out, join(subject, " "));
  if (!options.rerun_of.empty() && fs::weakly_canonical(out) == fs::weakly_canonical(options.rerun_of)) {
    if (!call.out.empty())
      throw Error("--out must not be {}, whose other results would be lost", options.rerun_of);
    out += "-again";
  }
  const FolderLock lock(out);
  fmt::print("Testing {}\n\n", describe_toolchain(toolchain.record()));
  const Results results = run_selection(toolchain, selection, options, out, call.schedule);
  if (call.schedule.verbose) fmt::print("\n");
  return conclude(results, out, call.history, call.detail());
}

// With the earlier run's toolchain and options, as far as the call gives no others.
int rerun_failures(RunCall call) {
  RunOptions& options = call.options;
  const Results earlier = read_merged(options.rerun_of);
  const RunOptions& asked = earlier.options;
  if (call.toolchain.empty()) call.toolchain = name_to_reopen(earlier);
  if (call.flags.empty()) call.flags = earlier.flags;
  if (options.scope.is_everything()) options.scope = asked.scope;
  if (options.case_folders.empty()) options.case_folders = asked.case_folders;
  options.full = true;
  options.demands.strict |= asked.demands.strict;
  const Selection selection = select_failures(options, earlier);
  if (!selection.tests.empty()) {
    for (const Test& test : selection.tests) {
      if (asked.demands.required_targets.contains(test.target.language))
        options.demands.required_targets.insert(test.target.language);
    }
    return run_selected(call, selection);
  }
  if (const Strings objections = objections_to(earlier); !objections.empty())
    throw Error("there is no such test to repeat, though that run fails: {}", join(objections, "; "));
  fmt::print("No test failed in {}, so there is nothing to repeat.\n", printable(options.rerun_of));
  return kExitOk;
}

// What can be wrong with the call is found before a toolchain is downloaded.
int run_suite(RunCall& call) {
  call.options.scope = call.scope.checked();
  if (!call.bundle.empty()) return run_bundle(call);
  return call.options.rerun_of.empty() ? run_selected(call, select_suite(call.options))
                                       : rerun_failures(call);
}

int make_bundle(const RunCall& call) {
  const Scope scope = call.scope.checked();
  std::vector<Test> tests = load_suite({}, call.options.full, scope);
  // The others are tied to this machine's processor, or to the toolchain's runtime.
  std::erase_if(tests, [](const Test& test) {
    return contains(std::array{Language::kCpu, Language::kSycl, Language::kOpenMp}, test.target.language) ||
           test.category == Category::kConformance || test.category == Category::kLibrary;
  });
  tests = select_tests(std::move(tests), call.options.filter, scope);
  // Its modules are about to be removed. One that was interrupted has no results yet.
  const auto has = [&](const char* entry) { return fs::exists(fs::path(call.out) / entry); };
  const bool is_bundle = has("modules") && has(has("results.json") ? "bin/assay" : kWorkFolder);
  if (!list_folder(call.out).empty() && !is_bundle) throw Error("{} is neither empty nor a bundle", call.out);
  const Toolchain toolchain = open_toolchain(call.toolchain);
  const FolderLock lock(call.out);
  const Bundle bundle = Bundle::build(toolchain, tests, call.out, call.schedule.jobs);
  bundle.export_harness();
  const int status = conclude(bundle.built, call.out, {.off = true}, Detail::kLists);
  fmt::print("Copy {} to the other machine, and there run its './assay run' and './assay bench runtime'.\n",
             call.out);
  return status;
}

}  // namespace

void define_run(Grammar& grammar) {
  auto& call = grammar.storage<RunCall>();
  CLI::App& run = *grammar.command("run", "Test a toolchain", [&] { return run_suite(call); });
  add_toolchain(run, call.toolchain);
  add_filter(run, call.options.filter);
  add_scope(run, call.scope);
  run.add_option("--rerun-failed", call.options.rerun_of, "Only the tests that failed in these results")
      ->type_name("DIR");
  add_case_folders(run, call.options.case_folders);
  add_jobs(run, call.schedule.jobs);
  run.add_option("--out", call.out, "Receives results.json (default: assay-results/TOOLCHAIN)")
      ->type_name("DIR");
  run.add_flag("--strict", call.options.demands.strict, "Known bugs fail the run too");
  const auto take_targets = [&](const Strings& names) {
    for (const std::string& name : names) call.options.demands.required_targets.insert(language_named(name));
  };
  run.add_option_function<Strings>("--require", take_targets, "Targets of which every test must run in full")
      ->delimiter(',')
      ->check(CLI::IsMember(kLanguageNames));
  run.add_flag("--full", call.options.full,
               "Every variant of the kernel matrix, every conformance cell, and the library tests");
  run.add_option("--flags", call.flags, "Add these to every compile of the kernels and conformance tests")
      ->type_name("FLAGS");
  add_bundle(run, call.bundle)->excludes("--toolchain", "--cases", "--full", "--flags", "--rerun-failed");
  const auto take_shard = [&](const std::string& text) { call.options.shard = Shard::parse(text); };
  run.add_option_function<std::string>("--shard", take_shard, "Run part K of N")
      ->type_name("K/N")
      ->excludes("--bundle");
  add_recording(run, call.history);
  run.add_flag("-v,--verbose", call.schedule.verbose,
               "Print each test's outcome, and list bugs, devices and gaps");

  // The launcher takes this command itself.
  grammar.command("test", "Run Assay's own tests", []() -> int {
    throw Error("run './assay test' in the checkout, or build the target 'check' (docs/ctest.md)");
  });
}

void define_bundle(Grammar& grammar) {
  auto [bundle, call] =
      grammar.command("bundle", "Compile the kernels here, to run them on another machine", make_bundle);
  add_toolchain(bundle, call.toolchain);
  add_filter(bundle, call.options.filter);
  add_scope(bundle, call.scope);
  bundle.add_flag("--full", call.options.full, "Every variant of the kernel matrix");
  bundle.add_option("--out", call.out, "The bundle to make")->type_name("DIR")->required();
}

}  // namespace assay
