// The commands bench compile and bench runtime.

#include "analysis/compare/tables.h"
#include "cli/grammar.h"
#include "testing/suite.h"
#include "workflows/compile_time/session.h"
#include "workflows/compile_time/user_workload.h"
#include "workflows/runtime/google_format.h"
#include "workflows/runtime/runtime_bench.h"

namespace assay {
namespace {

struct BenchOptions {
  std::string toolchain;
  std::string filter;
  std::string out;
  std::string bundle;
  std::string device;
  std::string baseline;
  Gate gate;
  HistoryChoice history;
  int repetitions = kUsualRepetitions;
  // For compile time.
  Strings sources;
  std::string flags;
  std::string compile_commands;
  bool no_cache = false;
  bool full = false;
  SessionOptions session;
};

std::vector<CompileWorkload> chosen_workloads(const BenchOptions& options, const Scope& scope) {
  std::vector<CompileWorkload> workloads;
  if (!options.compile_commands.empty()) workloads = workloads_of_database(options.compile_commands);
  for (const std::string& source : options.sources) {
    const CompileWorkload workload = workload_of_file(source, options.flags);
    if (std::ranges::count(workloads, workload.name, &CompileWorkload::name) > 0)
      throw Error("two sources are named {}", workload.name);
    workloads.push_back(workload);
  }
  if (options.compile_commands.empty() && options.sources.empty())
    workloads = options.full ? builtin_workloads(scope) : usual_workloads(options.filter, scope);
  return select_tests(workloads, options.filter, scope);
}

Table compile_table(const Results& results) {
  Table table{"Compile time",
              {"workload", "instructions", "CPU", "memory", "growth", "front end", "optimiser", "back end",
               "assembler"}};
  for (const TestResult& test : results.tests) {
    if (test.outcome != Outcome::kPass) continue;
    if (!test.counter.empty()) table.title = "Compile time, with instructions from " + test.counter;
    const auto cell = [&](const std::string& metric) {
      return test.metrics.contains(metric) ? format_metric(metric, test.metrics.at(metric)) : "-";
    };
    table.rows.push_back(
        {replace_all(test.name, "bench/compile/", ""), cell("instructions"), cell("compile_time"),
         cell("peak_memory"),
         test.metrics.contains("growth") ? fmt::format("N^{:.1f}", test.metrics.at("growth")) : "-",
         cell("frontend_time"), cell("optimizer_time"), cell("backend_time"), cell("assembler_time")});
  }
  return table;
}

int bench_compile(const BenchOptions& options) {
  const Policy policy = policy_of(options.gate);
  const std::vector<CompileWorkload> workloads = chosen_workloads(options, policy.scope);
  std::vector<Toolchain> toolchains;
  if (!options.baseline.empty()) toolchains.push_back(open_toolchain(options.baseline));
  toolchains.push_back(open_toolchain(options.toolchain));
  const fs::path out =
      results_folder(options.out, toolchains.back().name + " compile " + policy.scope.text());
  const FolderLock lock(out);
  // Not below --out, whose length would move the compiler's heap, and with it the counts.
  const TemporaryFolder work;

  SessionOptions session = options.session;
  session.time_threshold = policy.thresholds.at("compile_time");
  session.count_threshold = policy.thresholds.at("instructions");
  if (!options.no_cache) session.cache = cache_folder() / kCountCache;
  session.work = work.path();
  auto [results, fault_of_the_call] = measure_compile_time(toolchains, workloads, session);
  for (Results& each : results) each.options = {.filter = options.filter, .scope = policy.scope};
  fmt::print("{}", as_text(compile_table(results.back())));
  for (const TestResult& test : results.back().tests) {
    if (test.outcome == Outcome::kPass && !test.reason.empty())
      fmt::print("{}: {}\n", test.name, printable(test.reason));
  }
  return conclude_bench(results, out, policy, options.history, fault_of_the_call);
}

int bench_runtime(const BenchOptions& options) {
  const Policy policy = policy_of(options.gate);
  const TemporaryFolder modules;
  const auto compiled_by = [&](const std::string& toolchain, const char* side) {
    return prepare_bench(toolchain, options.filter, policy.scope, options.device, modules.path() / side);
  };
  std::vector<RuntimeBench> benches;
  if (!options.baseline.empty()) benches.push_back(compiled_by(options.baseline, "baseline"));
  benches.push_back(options.bundle.empty() ? compiled_by(options.toolchain, "new")
                                           : RuntimeBench(Bundle::open(options.bundle), {}, options.device));
  const fs::path out = results_folder(
      options.out, benches.back().bundle().built.toolchain.name + " runtime " + policy.scope.text());
  const FolderLock lock(out);
  const std::vector<Results> results = time_in_turns(benches, options.filter, policy.scope,
                                                     options.repetitions, policy.thresholds.at("exec_time"));
  write_atomically(out / "benchmarks.json", json_text(in_google_format(results.back())));
  if (benches.size() == 2)
    write_atomically(out / "baseline/benchmarks.json", json_text(in_google_format(results.front())));
  fmt::print("{}\n", runtime_table(results.back()));
  return conclude_bench(results, out, policy, options.history);
}

}  // namespace

void define_bench(Grammar& grammar) {
  auto& options = grammar.storage<BenchOptions>();
  CLI::App& bench =
      *grammar.app().add_subcommand("bench", "Measure compile time or run time")->require_subcommand(1);
  CLI::App& runtime = *grammar.command(bench, "runtime", "Time the kernels that a toolchain produces",
                                       [&] { return bench_runtime(options); });
  CLI::App& compile = *grammar.command(bench, "compile", "Measure what it costs a toolchain to compile",
                                       [&] { return bench_compile(options); });
  for (CLI::App* either : {&compile, &runtime}) {
    add_toolchain(*either, options.toolchain);
    either->add_option("--baseline", options.baseline,
                       "A toolchain to measure in turns with it, and compare it to");
    add_filter(*either, options.filter);
    either->add_option("--out", options.out, "Receives results.json")->type_name("DIR");
    add_gate(*either, options.gate);
    add_recording(*either, options.history);
  }
  CLI::Option* quick =
      compile.add_flag("--quick", options.session.quick, "Times only: count no instructions");
  compile
      .add_option("--budget", options.session.budget_seconds, "Seconds after which no further round begins")
      ->needs(quick)
      ->check(number_from(0, 1e9))
      ->capture_default_str();
  compile.add_option("--counter", options.session.counter, "What counts instructions (default: the fastest)")
      ->check(CLI::IsMember(kCounterChoices))
      ->excludes(quick);
  compile.add_flag("--full", options.full, "The library tests and every kernel family too");
  compile.add_flag("--no-cache", options.no_cache, "Count instructions anew");
  CLI::Option* sources =
      compile.add_option("--source", options.sources, "Your own file, in place of the built-in workloads")
          ->type_name("FILE");
  compile.add_option("--flags", options.flags, "For it, as one word: --flags='-O3 -x hip'")->needs(sources);
  compile
      .add_option("--compile-commands", options.compile_commands,
                  "Or the entries of this compile_commands.json")
      ->type_name("FILE");
  add_jobs(compile, options.session.jobs);
  add_bundle(runtime, options.bundle)->excludes("--toolchain", "--baseline");
  add_device(runtime, options.device);
  runtime.add_option("--repetitions", options.repetitions)->check(CLI::Range(1, 1000))->capture_default_str();
}

}  // namespace assay
