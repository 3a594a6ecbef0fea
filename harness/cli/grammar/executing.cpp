// The commands that run or time compiled code.

#include "cli/grammar/grammar.h"

namespace assay {
namespace {

constexpr const char* kDevices =
    "cpu[:THREADS], opencl[:N|NAME], pocl, cuda[:N], ptx-sim[:STEPS], hip[:N] or sycl[:SELECTOR]";

void define_exec(Grammar& grammar) {
  CLI::App& app = grammar.app();
  auto& call = grammar.storage<ExecOptions>();
  auto& check = grammar.storage<VerifyOptions>();
  CLI::App& exec =
      *grammar.command(app, "exec", "Run one kernel of a module", [&] { return execute_kernel(call); });
  exec.add_option("MODULE", call.module, "PTX, a cubin, an AMDGPU code object, SPIR-V or a shared library")
      ->required();
  exec.add_option("ARG", call.arguments,
                  "A scalar u32:7, a buffer buf:f32:1,2.5, or a poisoned one out:i64:N");
  exec.add_option("--kernel", call.kernel)->required();
  exec.add_option("--device", call.device, kDevices);
  exec.add_option("--grid", call.grid, "Groups")->check(CLI::Range(1, std::numeric_limits<int>::max()));
  exec.add_option("--block", call.block, "Items in a group")->check(CLI::Range(1, 1 << 16));
  exec.add_option("--timeout", call.timeout, "Seconds")->check(CLI::PositiveNumber)->capture_default_str();

  CLI::App& verify =
      *grammar.command(app, "verify", "Hold a module of one of the kernel families against its reference",
                       [&] { return verify_module(check); });
  verify.add_option("FAMILY", check.family)->required();
  verify.add_option("MODULE", check.module)->required();
  verify.add_option("--device", check.device, kDevices);
  verify.add_flag("--hardware", check.hardware_only, "Never fall back on the simulator");
  call.command_line = grammar.words();
}

void define_fuzz(Grammar& grammar) {
  CLI::App& app = grammar.app();
  auto& options = grammar.storage<FuzzOptions>();
  CLI::App& fuzzing = *grammar.command(app, "fuzz", "Hold random programs for NVPTX against the host",
                                       [&] { return fuzz(options); });
  add_toolchain(fuzzing, options.toolchain);
  fuzzing.add_option("--count", options.count, "Programs")
      ->check(CLI::Range(1, 100'000'000))
      ->capture_default_str();
  fuzzing.add_option("--seed", options.seed, "Of the first; the others count up from it")
      ->check(CLI::NonNegativeNumber)
      ->capture_default_str();
  fuzzing.add_option("--device", options.device, "ptx-sim or cuda[:N]")->capture_default_str();
  fuzzing.add_option("--out", options.out, "Receives each disagreement, shrunk")
      ->type_name("DIR")
      ->capture_default_str();
  add_jobs(fuzzing, options.jobs);
}

void define_bundle(Grammar& grammar) {
  CLI::App& app = grammar.app();
  auto& options = grammar.storage<RunOptions>();
  CLI::App& bundle =
      *grammar.command(app, "bundle", "Compile the kernels here, to run them on another machine",
                       [&] { return make_bundle(options); });
  add_toolchain(bundle, options.toolchain);
  add_filter(bundle, options.selection.filter);
  bundle.add_flag("--full", options.full, "Every optimisation level for every processor");
  bundle.add_option("--out", options.out, "The bundle to make")->type_name("DIR")->required();
}

void define_bench(Grammar& grammar) {
  CLI::App& app = grammar.app();
  auto& options = grammar.storage<BenchOptions>();
  CLI::App& bench = *app.add_subcommand("bench", "Measure compile time or run time")->require_subcommand(1);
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
  CLI::Option* quick = compile.add_flag("--quick", options.quick, "Times only: count no instructions");
  compile.add_option("--budget", options.budget, "Seconds after which no further round begins")
      ->needs(quick)
      ->check(CLI::NonNegativeNumber)
      ->capture_default_str();
  compile.add_flag("--no-cache", options.no_cache, "Count instructions anew");
  CLI::Option* sources =
      compile.add_option("--source", options.sources, "Your own file, in place of the built-in workloads")
          ->type_name("FILE");
  compile.add_option("--flags", options.flags, "For it, as one word: --flags='-O3 -x hip'")->needs(sources);
  compile
      .add_option("--compile-commands", options.compile_commands,
                  "Or the entries of this compile_commands.json")
      ->type_name("FILE");
  add_jobs(compile, options.jobs);
  add_bundle(runtime, options.bundle)->excludes("--toolchain", "--baseline");
  runtime.add_option("--device", options.device, kDevices);
  runtime.add_option("--repetitions", options.repetitions)->check(CLI::Range(1, 1000))->capture_default_str();
}

}  // namespace

void define_executing(Grammar& grammar) {
  define_exec(grammar);
  define_fuzz(grammar);
  define_bundle(grammar);
  define_bench(grammar);
}

}  // namespace assay
