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
  // For HIP clang defines a symbol from a hash of its command, which has the path of the output.
  static const Regex of_the_command("__hip_cuid_[0-9a-f]+");
  if (attempt.passed() && workload_.target.language == Language::kHip)
    return {.output_hash = hash_text(of_the_command.replace_all(read_bytes(output_), ""))};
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

Measurement Compile::count_unless_cached(
    const std::string& counter_version, const CountRequest& request,
    const std::function<Measurement(const CompileJob&, const std::string& name)>& count) const {
  const std::string input = request.cache.empty() ? "" : input_hash();
  const std::string driver = is_llc() && !toolchain_.layout.has("llc") ? "clang" : "";
  const Strings key{counter_version, request.cache_key, std::to_string(request.layout), input, driver};
  const fs::path entry = request.cache / (hash_text(join(key + workload_.command, "\n")) + ".json");
  if (!input.empty() && fs::exists(entry)) {
    try {
      Measurement known = parse_json(read_bytes(entry));
      known.metrics["cached"] = 1;
      return known;
    } catch (const Json::exception&) {
      fs::remove(entry);
    }
  }
  CompileJob counted = job();
  constexpr double kSlowdown = 200;
  counted.limits.seconds += (kSlowdown * request.seconds) + 60;
  Measurement measurement = count(counted, fmt::format("{} with {}", workload_.name, toolchain_.name));
  if (!input.empty()) write_atomically(entry, json_text(measurement, -1));
  return measurement;
}

Measurement Compile::count(const Cachegrind& cachegrind, const CountRequest& request) const {
  return count_unless_cached(
      cachegrind.version(), request, [&](const CompileJob& job, const std::string& name) {
        return Measurement{{{"instructions", cachegrind.count(job, toolchain_.layout.prefix, name)}}};
      });
}

Measurement Compile::count(const OwnCounter& counter, const CountRequest& request) const {
  OwnCounter::Folders folders{{"/assay-scratch", scratch_}};
  if (!workload_.generator.empty()) folders["/assay-inputs"] = input_.parent_path();
  // One of the system's has its parts all over, and is at the same path wherever it is.
  if (const fs::path& prefix = toolchain_.layout.prefix; prefix != "/usr" && prefix.has_relative_path())
    folders["/assay-toolchain"] = prefix;
  return count_unless_cached(counter.version(), request, [&](const CompileJob& job, const std::string& name) {
    const auto [instructions, peak_heap, profile] = counter.count(job, folders, request.layout, name);
    return Measurement{.metrics = {{"instructions", instructions}, {"peak_heap", peak_heap}},
                       .profile = profile};
  });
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
