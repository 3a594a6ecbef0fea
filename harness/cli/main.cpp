// The command line's grammar. It is in one file because CLI11 is slow to compile.

#include <CLI/CLI.hpp>
#include <csignal>

#include "cases/corpus.h"
#include "cli/commands.h"
#include "suite/ctest.h"
#include "support/error.h"

namespace assay {
namespace {

constexpr const char* kDevices = "cpu[:THREADS], opencl[:N|NAME], pocl, cuda[:N], hip[:N] or sycl[:SELECTOR]";

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", ASSAY_VERSION);
    app_.footer("Exit status: 0 all is well, 1 the toolchain is at fault, 2 the call or the environment is.");
    define_run();
    define_test();
    define_toolchains();
    define_prove();
    define_exec();
    define_bundle();
    define_bench();
    define_qualification();
    define_history();
    define_internal();
  }

  int run(int argc, char** argv) {
    exec_.command_line.assign(argv + 1, argv + argc);
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& mistake) {
      throw Error("{} (see --help)", first_line(mistake.what()));
    }
    if (!action_) throw Error("name a command, such as 'assay run' (see --help)");
    return action_();
  }

 private:
  // Of nested commands the innermost acts: CLI11 calls it back first.
  CLI::App* command(CLI::App& parent, const char* name, const char* purpose,
                    const std::function<int()>& action) {
    return parent.add_subcommand(name, purpose)->callback([this, action] {
      if (!action_) action_ = action;
    });
  }

  static void add_toolchain(CLI::App& parent, std::string& toolchain) {
    parent.add_option("--toolchain", toolchain,
                      "A catalog name or a directory (default: the default release)");
  }

  static void add_case_folders(CLI::App& parent, Strings& folders) {
    parent.add_option("--cases", folders, "A directory of further cases")->type_name("DIR");
  }

  static CLI::Option* add_bundle(CLI::App& parent, std::string& bundle) {
    return parent.add_option("--bundle", bundle, "Take the modules of this bundle, and compile nothing")
        ->type_name("DIR")
        ->envname("ASSAY_BUNDLE");
  }

  static void add_filter(CLI::App& parent, std::string& filter) {
    parent.add_option("--filter", filter, "Only tests whose name matches")->type_name("REGEX");
  }

  static void add_history(CLI::App& parent, HistoryChoice& history) {
    parent.add_option("--history", history.file, "The database (default: ~/.local/share/assay/history.db)")
        ->type_name("FILE");
  }

  static void add_recording(CLI::App& parent, HistoryChoice& history) {
    add_history(parent, history);
    parent.add_flag("--no-history", history.off, "Do not record this run");
  }

  static void add_gate(CLI::App& parent, Gate& gate) {
    parent.add_option("--policy", gate.policy, "Required targets, thresholds and waivers")->type_name("FILE");
    parent.add_option("--threshold", gate.threshold_percent, "The slowdown that is tolerated")
        ->type_name("PERCENT")
        ->check(CLI::Range(0.0, 1e6));
  }

  static void add_jobs(CLI::App& parent, int& jobs) {
    parent.add_option("-j,--jobs", jobs, "At a time (default: the cores)")->check(CLI::Range(1, 4096));
  }

  static void add_selection(CLI::App& parent, Selection& selection) {
    add_filter(parent, selection.filter);
    add_case_folders(parent, selection.case_folders);
    add_jobs(parent, selection.jobs);
  }

  void define_run() {
    CLI::App& run = *command(app_, "run", "Test a toolchain", [this] { return run_suite(run_); });
    add_toolchain(run, run_.toolchain);
    add_selection(run, run_.selection);
    run.add_option("--out", run_.out, "Receives results.json (default: assay-results/TOOLCHAIN)")
        ->type_name("DIR");
    run.add_flag("--strict", run_.demands.strict, "Known bugs fail the run too");
    run.add_option("--require", run_.demands.required_targets, "Targets of which every test must run in full")
        ->delimiter(',')
        ->check(CLI::IsMember(kTargets));
    run.add_flag("--full", run_.full, "Every optimisation level for every processor in the kernel matrix");
    add_bundle(run, run_.bundle)->excludes("--toolchain", "--cases", "--full");
    run.add_option("--shard", run_.shard, "Run part K of N")->type_name("K/N")->excludes("--bundle");
    add_recording(run, run_.history);
    run.add_flag("-v,--verbose", run_.verbose, "Print each test's outcome");
  }

  void define_test() {
    // The launcher takes this command itself.
    command(app_, "test", "Run Assay's own tests", []() -> int {
      throw Error("run './assay test' in the checkout, or build the target 'check' (docs/ctest.md)");
    });
  }

  void define_toolchains() {
    CLI::App& toolchains = *command(app_, "toolchains", "List the catalog", list_toolchains);
    command(toolchains, "path", "Install a release and print its prefix",
            [this] { return print_toolchain_path(name_); })
        ->add_option("NAME", name_)
        ->required();
    command(toolchains, "show", "Print what is found in a toolchain", [this] {
      return show_toolchain(name_);
    })->add_option("TOOLCHAIN", name_);
  }

  void define_prove() {
    command(app_, "bugs", "List every bug of the corpus, as Markdown",
            [this] { return write_bug_list(name_); })
        ->add_option("--out", name_, "In place of standard output")
        ->type_name("FILE");
    CLI::App& proving = *command(app_, "prove", "Hold every AFFECTS and SIGNATURE against the catalog",
                                 [this] { return prove(prove_); });
    add_selection(proving, prove_.selection);
    CLI::Option* all = proving.add_flag("--all", prove_.all, "Install the opt-in releases too (DPC++)");
    proving.add_option("--releases", prove_.releases, "Only these releases")->delimiter(',')->excludes(all);
    proving.add_option("--out", prove_.out, "Receives a result directory for each release")
        ->type_name("DIR")
        ->capture_default_str();
  }

  void define_exec() {
    CLI::App& exec =
        *command(app_, "exec", "Run one kernel of a module", [this] { return execute_kernel(exec_); });
    exec.add_option("MODULE", exec_.module, "PTX, a cubin, an AMDGPU code object, SPIR-V or a shared library")
        ->required();
    exec.add_option("ARG", exec_.arguments,
                    "A scalar u32:7, a buffer buf:f32:1,2.5, or a poisoned one out:i64:N");
    exec.add_option("--kernel", exec_.kernel)->required();
    exec.add_option("--device", exec_.device, kDevices);
    exec.add_option("--grid", exec_.grid, "Groups")->check(CLI::Range(1, std::numeric_limits<int>::max()));
    exec.add_option("--block", exec_.block, "Items in a group")->check(CLI::Range(1, 1 << 16));
    exec.add_option("--timeout", exec_.timeout, "Seconds")->check(CLI::PositiveNumber)->capture_default_str();

    CLI::App& verify =
        *command(app_, "verify", "Hold a module of one of the kernel families against its reference",
                 [this] { return verify_module(verify_); });
    verify.add_option("FAMILY", verify_.family)->required();
    verify.add_option("MODULE", verify_.module)->required();
    verify.add_option("--device", verify_.device, kDevices);
  }

  void define_bundle() {
    CLI::App& bundle = *command(app_, "bundle", "Compile the kernels here, to run them on another machine",
                                [this] { return make_bundle(run_); });
    add_toolchain(bundle, run_.toolchain);
    add_filter(bundle, run_.selection.filter);
    bundle.add_flag("--full", run_.full, "Every optimisation level for every processor");
    bundle.add_option("--out", run_.out, "The bundle to make")->type_name("DIR")->required();
  }

  void define_bench() {
    CLI::App& bench =
        *app_.add_subcommand("bench", "Measure compile time or run time")->require_subcommand(1);
    CLI::App& runtime = *command(bench, "runtime", "Time the kernels that a toolchain produces",
                                 [this] { return bench_runtime(bench_); });
    CLI::App& compile = *command(bench, "compile", "Measure what it costs a toolchain to compile",
                                 [this] { return bench_compile(bench_); });
    for (CLI::App* either : {&compile, &runtime}) {
      add_toolchain(*either, bench_.toolchain);
      either->add_option("--baseline", bench_.baseline,
                         "A toolchain to measure in turns with it, and compare it to");
      add_filter(*either, bench_.filter);
      either->add_option("--out", bench_.out, "Receives results.json")->type_name("DIR");
      add_gate(*either, bench_.gate);
      add_recording(*either, bench_.history);
    }
    CLI::Option* quick = compile.add_flag("--quick", bench_.quick, "Times only: count no instructions");
    compile.add_option("--budget", bench_.budget, "Seconds after which no further round begins")
        ->needs(quick)
        ->check(CLI::NonNegativeNumber)
        ->capture_default_str();
    compile.add_flag("--no-cache", bench_.no_cache, "Count instructions anew");
    CLI::Option* sources =
        compile.add_option("--source", bench_.sources, "Your own file, in place of the built-in workloads")
            ->type_name("FILE");
    compile.add_option("--flags", bench_.flags, "For it, as one word: --flags='-O3 -x hip'")->needs(sources);
    compile
        .add_option("--compile-commands", bench_.compile_commands,
                    "Or the entries of this compile_commands.json")
        ->type_name("FILE");
    add_jobs(compile, bench_.jobs);
    add_bundle(runtime, bench_.bundle)->excludes("--toolchain", "--baseline");
    runtime.add_option("--device", bench_.device, kDevices);
    runtime.add_option("--repetitions", bench_.repetitions)
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
  }

  void define_qualification() {
    CLI::App& compare = *command(app_, "compare", "Say what changed between two result directories",
                                 [this] { return compare_results(qualify_); });
    compare.add_option("OLD_AND_NEW", qualify_.folders)->expected(2)->required();
    compare.add_option("--format", qualify_.format)->check(CLI::IsMember({"text", "markdown"}));
    compare.add_option("--out", qualify_.out, "In place of standard output")->type_name("FILE");
    add_gate(compare, qualify_.gate);

    CLI::App& merge = *command(app_, "merge", "Join shards, or a run and its benchmarks",
                               [this] { return merge_folders(qualify_); });
    merge.add_option("DIR", qualify_.folders)->required();
    merge.add_option("--out", qualify_.out)->type_name("DIR")->required();
    add_recording(merge, qualify_.history);

    CLI::App& exporting = *command(app_, "export", "Write results in another tool's format",
                                   [this] { return export_results(qualify_); });
    exporting.add_option("DIR", qualify_.folders)->expected(1)->required();
    exporting.add_option("--format", qualify_.format)->check(CLI::IsMember({"junit", "lnt"}))->required();
    exporting.add_option("--order", qualify_.order,
                         "LNT's order of the run (default: the toolchain's version)");
    exporting.add_option("--out", qualify_.out, "In place of standard output")->type_name("FILE");

    CLI::App& report =
        *command(app_, "report", "Write an HTML page", [this] { return write_report(qualify_); });
    report.add_option("DIR", qualify_.folders,
                      "Result directories, the candidate last (default: the history)");
    report.add_option("--out", qualify_.out)->type_name("FILE")->required();
    add_gate(report, qualify_.gate);
    add_history_query(report);
  }

  void add_history_query(CLI::App& parent) {
    add_history(parent, qualify_.history);
    parent.add_option("--toolchain", qualify_.toolchains, "Only runs whose toolchain's name matches")
        ->type_name("REGEX");
  }

  void define_history() {
    CLI::App& history =
        *command(app_, "history", "List the recorded runs", [this] { return ask_history(qualify_, "runs"); });
    history.fallthrough();  // Its options may follow the question.
    add_history_query(history);
    add_filter(history, qualify_.filter);
    for (const auto& [question, purpose] : {std::pair{"failing", "When each failing test began to fail"},
                                            {"flaky", "Tests that pass and fail with the same binaries"},
                                            {"steps", "Where a metric stepped"}}) {
      command(history, question, purpose, [this, asked = question] { return ask_history(qualify_, asked); });
    }
    command(history, "import", "Record result directories", [this] { return import_into_history(qualify_); })
        ->add_option("DIR", qualify_.folders)
        ->required();
    CLI::App& exporting = *command(history, "export", "Write a run's results.json",
                                   [this] { return export_from_history(qualify_); });
    exporting.add_option("ID", qualify_.run)->required();
    exporting.add_option("--out", qualify_.out)->type_name("DIR")->required();
  }

  void define_internal() {
    CLI::App& internal = *app_.add_subcommand("internal")->group("");
    for (CLI::App* planner :
         {command(internal, "plan", "", [this] { return plan_for_lit(plan_); }),
          command(internal, "ctest-list", "", [this] { return plan_for_ctest(plan_); })}) {
      add_toolchain(*planner, plan_.toolchain);
      add_case_folders(*planner, plan_.case_folders);
      planner->add_flag("--full", plan_.full);
      planner->add_option("--work", plan_.work)->required();
    }
    CLI::App& resources =
        *command(internal, "resources", "", [this] { return record_resources(resources_); });
    resources.add_option("FAMILY", resources_.family)->required();
    resources.add_option("REPORT", resources_.report)->required();
    resources.add_option("--not-executed", resources_.not_executed);
    CLI::App& time = *command(internal, "time", "", [this] { return time_module(time_); });
    time.add_option("FAMILY", time_.family)->required();
    time.add_option("MODULE", time_.module)->required();
    time.add_option("REPORT", time_.report)->required();
    time.add_option("REPETITIONS", time_.repetitions)->required();
    time.add_option("--device", time_.device);
    command(internal, "execute", "", execute_for_lit);
    command(internal, "ctest-run", "", [this] { return run_for_ctest(name_); })->add_option("PLAN", name_);
  }

  CLI::App app_{"A regression suite and benchmarks for offload compilers.", "assay"};
  std::function<int()> action_;
  std::string name_;
  RunOptions run_;
  ProveOptions prove_{.out = "assay-results/prove"};
  ExecOptions exec_;
  VerifyOptions verify_;
  BenchOptions bench_;
  TimeOptions time_;
  QualifyOptions qualify_;
  PlanOptions plan_;
  ResourceOptions resources_;
};

int dispatch(int argc, char** argv) {
  // Its arguments are another program's.
  const Strings words(argv + 1, argv + argc);
  if (words.size() > 2 && words[0] == "internal" && words[1] == "stand-in") {
    return stand_in({words.begin() + 2, words.end()});
  }
  return CommandLine().run(argc, argv);
}

}  // namespace
}  // namespace assay

int main(int argc, char** argv) {
  try {
    return assay::dispatch(argc, argv);
  } catch (const assay::Interrupted& interruption) {
    // Dying of the signal tells a calling shell to stop as well.
    std::fputs("assay: interrupted\n", stderr);
    std::signal(interruption.signal, SIG_DFL);
    std::raise(interruption.signal);
    return assay::kSignalBase + interruption.signal;
  } catch (const std::exception& failure) {
    std::fflush(stdout);
    std::fprintf(stderr, "assay: %s\n", failure.what());
    return assay::kExitUsage;
  }
}
