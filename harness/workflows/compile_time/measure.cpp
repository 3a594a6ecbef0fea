#include "workflows/compile_time/measure.h"

#include "base/error.h"
#include "base/installation.h"
#include "base/shell.h"
#include "testing/run/plan.h"
#include "toolchain/crashes/log.h"
#include "toolchain/features.h"
#include "toolchain/product.h"
#include "toolchain/stand_in.h"
#include "workflows/compile_time/trace.h"

namespace assay {

Compile::Compile(const Toolchain& toolchain, const CompileWorkload& workload, std::size_t input,
                 fs::path scratch)
    : toolchain_(toolchain),
      workload_(workload),
      size_(workload.inputs.at(input).size),
      input_(workload.inputs.at(input).file),
      scratch_(std::move(scratch)),
      output_(scratch_ / "output.o") {
  fs::create_directories(scratch_);
}

CompileJob Compile::job(const Strings& extra) const {
  Strings arguments(workload_.command.begin() + 1, workload_.command.end());
  // One for each toolchain, since both sides of a round have one scratch folder.
  if (contains(arguments, "-fmodules"))
    arguments.push_back("-fmodules-cache-path=" + (scratch_ / hash_text(toolchain_.name)).string());
  arguments = arguments + Strings{input_, "-o", output_};
  // Generated inputs take a second or less unless something has blown up.
  const Limits limits =
      scaled_limits({.seconds = workload_.generator.empty() ? 600.0 : 15.0, .megabytes = 8192});
  CompileJob result{{}, limits, scratch_, workload_.folder.empty() ? scratch_ : workload_.folder, output_};
  // Clang is called directly, so that the harness is no part of what is measured.
  result.arguments =
      is_llc() && !toolchain_.layout.has("llc")
          ? Strings{toolchain_.layout.tools.at("clang")} + clang_arguments_for("llc", arguments) + extra
          : toolchain_.commands.at(workload_.command.front().substr(1)) + arguments + extra;

  return result;
}

std::string Compile::command_line(const std::string& output) const {
  Strings arguments = job().arguments;
  if (!workload_.generator.empty()) std::ranges::replace(arguments, input_.string(), "input.ll");
  const std::string generate =
      workload_.generator.empty()
          ? ""
          : fmt::format("python3 {} {} > input.ll\n", shell_word(workload_.generator.string()), size_);
  return generate + (workload_.folder.empty() ? "" : "cd " + shell_word(workload_.folder.string()) + " && ") +
         replace_all(shell_command(arguments), shell_word(output_.string()), output);
}

Measurement Compile::conclude(const Attempt& attempt) const {
  const bool is_cut_off = attempt.completion.ending != Ending::kExited;
  if (attempt.passed()) return {.output_hash = hash_files({output_})};
  rule_out_a_false_start(attempt.output);
  return {.failure = attempt.detail,
          .output = trim(attempt.output),
          .cut_off = is_cut_off,
          .crashed = attempt.completion.status > kSignalBase || crash_in(attempt.output).has_value()};
}

Measurement Compile::time() const {
  const HardwareCounter counter;
  const Attempt attempt = job().run();
  const Completion& done = attempt.completion;
  Measurement measurement = conclude(attempt);
  if (!measurement.failure.empty()) return measurement;
  measurement.metrics = {{"compile_time", done.cpu_seconds},
                         {"wall_time", done.wall_seconds},
                         {"peak_memory", done.peak_bytes},
                         {"size", fs::file_size(output_)}};
  if (const auto instructions = counter.instructions()) measurement.metrics["instructions"] = *instructions;
  return measurement;
}

// Of the preprocessed text, so that a changed header is a changed input. "" if that cannot be had.
std::string Compile::input_hash() const {
  if (is_llc()) return hash_files({input_});
  return conclude(job({"-E"}).run()).output_hash;
}

Measurement Compile::simulate(const Cachegrind& cachegrind, double seconds, const std::string& cache_key,
                              const fs::path& cache) const {
  const std::string input = cache.empty() ? "" : input_hash();
  const std::string driver = is_llc() && !toolchain_.layout.has("llc") ? "clang" : "";
  const fs::path entry =
      cache /
      hash_text(join(Strings{cachegrind.version(), cache_key, input, driver} + workload_.command, "\n"));
  const double known =
      input.empty() || !fs::exists(entry) ? 0 : parse_number<double>(read_bytes(entry)).value_or(0);
  if (known > 0) return {.metrics = {{"instructions", known}, {"cached", 1}}};

  CompileJob simulated = job();
  constexpr double kSlowdown = 200;
  simulated.limits.seconds += kSlowdown * seconds + 60;
  const double instructions = cachegrind.count(simulated, toolchain_.layout.prefix,
                                               fmt::format("{} with {}", workload_.name, toolchain_.name));
  if (!input.empty()) write_atomically(entry, fmt::format("{:.0f}", instructions));
  return {.metrics = {{"instructions", instructions}}};
}

// One after another. The driver gives the same flags to its jobs for the host and for each device, so
// a file that they named would keep only the last: all write to standard output instead.
std::string Compile::time_traces() const {
  constexpr const char* kGranularity = "time-trace-granularity=100";  // Microseconds.
  const bool real_llc = is_llc() && toolchain_.layout.has("llc");
  const bool takes_path = has_feature(toolchain_, "llvm-16+");
  Strings flags{takes_path ? "-ftime-trace=-" : "-ftime-trace", fmt::format("-f{}", kGranularity)};
  if (!is_llc()) flags = {"-Xclang", flags[0], "-Xclang", flags[1]};
  if (real_llc) flags = {"-time-trace", "-time-trace-file=-", fmt::format("-{}", kGranularity)};

  const fs::path folder = scratch_ / "traces";
  fs::remove_all(folder);
  fs::create_directories(folder);
  CompileJob traced = job(flags);
  traced.scratch = folder;
  traced.arguments = Strings{"sh", "-c", R"(exec "$@" >"$0")", folder / "output.json"} + traced.arguments;
  const fs::path beside_output = fs::path(output_).replace_extension(".json");
  fs::remove(beside_output);
  if (!traced.run().passed()) return "";
  // Clang 15 and older put each beside the output of its job, which may be a temporary file.
  std::string traces = fs::exists(beside_output) ? read_bytes(beside_output) : "";
  for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
    if (file.extension() == ".json") traces += read_bytes(file);
  }
  return traces;
}

Metrics Compile::trace() const {
  if (!maker_of(workload_.command.front().substr(1))->is_llvm()) return {};
  Metrics metrics = read_time_traces(time_traces(), is_llc() && toolchain_.layout.has("llc"));
  if (metrics.empty() || workload_.assembler.empty()) return metrics;
  Strings assembler = workload_.assembler + Strings{output_, "-o", scratch_ / "assembled"};
  assembler.front() = installation::judges() / assembler.front();
  if (const Attempt done = CompileJob{assembler, job().limits}.run(); done.passed())
    metrics["assembler_time"] += done.completion.cpu_seconds;
  return metrics;
}

}  // namespace assay
