#include "workflows/check/build.h"

#include "base/json.h"
#include "base/shell.h"
#include "device/interface.h"
#include "testing/run/plan.h"
#include "workflows/compile_time/measure.h"

namespace assay {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ModuleFacts, symbols, resources, code)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Build, command, command_line, dropped, costs, facts, why_not_executable,
                                   identity)

namespace {

constexpr const char* kDependencies = "dependencies.d";

// For HIP's device code the driver passes over -MD, so the front end is asked.
Strings flags_for_dependencies(const UnitCommand& command, const fs::path& file) {
  if (command.calls_nvcc() || command.workload.command.front() == "%sycl") return {"-MD", "-MF", file};
  Strings flags;
  for (const std::string& word : Strings{"-dependency-file", file, "-MT", "module", "-sys-header-deps"})
    flags = flags + Strings{"-Xclang", word};
  return flags;
}

Strings dependencies_in(const fs::path& file, const fs::path& folder) {
  static const Regex target(R"(^.*?: )");
  Strings files = fs::exists(file) ? shell_words(target.replace_all(read_bytes(file), "")) : Strings{};
  for (std::string& name : files) name = folder / name;
  return files;
}

// Takes out the flag that the compiler says it does not know, with what only hands it on. Gives it, or "".
std::string drop_unknown_flag(Strings& command, const std::string& output) {
  static const Regex complaint(
      R"((?:error: unknown argument:?|error: unsupported option|Unknown command line argument|Unknown option) '([^']+)')");
  const std::string name = complaint.capture(output);
  auto flag = std::ranges::find_if(command, [&](const std::string& word) {
    return !name.empty() && (word == name || word.starts_with(name + "="));
  });
  if (flag == command.end()) return "";
  const auto first = *(flag - 1) == "-mllvm" || *(flag - 1) == "-Xclang" ? flag - 1 : flag;
  std::string dropped = join({first, flag + 1}, " ");
  command.erase(first, flag + 1);
  return dropped;
}

// The steps that write `module`, `report` and `listing` from output.o. nvcc's own ptxas is the one that gives
// its users their registers.
Strings steps_to_judge(const DeviceUnit& unit, const UnitCommand& command, const Toolchain& toolchain) {
  if (unit.target.back_end == BackEnd::kSpirv) {
    return {"cp output.o module", "spirv-val module", "spirv-dis --raw-id module -o report",
            "spirv-dis module -o listing"};
  }
  if (unit.target.back_end == BackEnd::kAmdgpu) {
    const std::string link = "ld.lld -shared --no-undefined output.o -o module";
    return {unit.is_relocatable
                ? "cp output.o module; " + link + " 2>unlinked || grep -q 'undefined' unlinked"
                : link,
            "test -e module || cp output.o module", "llvm-readelf --notes --symbols --wide module >report",
            "llvm-objdump --disassemble --no-show-raw-insn module >listing"};
  }
  Strings ptxas = command.calls_nvcc() && toolchain.commands.contains("ptxas")
                      ? toolchain.commands.at("ptxas")
                      : Strings{"ptxas"};
  ptxas = ptxas + unit.for_ptxas + Strings{"-v", "-arch=" + unit.target_id};
  if (!command.is_optimised()) ptxas.emplace_back("-O0");
  // Only a whole program has its shared memory and its stack laid out, so that is tried first.
  std::string assemble = shell_command(ptxas) + " module -o cubin >report 2>&1";
  if (unit.is_relocatable) assemble += " || " + assemble + " --compile-only";
  // A name with internal linkage, which no other unit can define.
  const char* unlinkable =
      R"(if grep -E '^\.extern .* _ZL[0-9]' module | sed 's/^/error: no link can resolve /' | grep .; then exit 1; fi)";
  return {"cp output.o module", "cp module listing", unlinkable,
          assemble + " || { status=$?; grep -v 'ptxas info' report; exit $status; }",
          "llvm-readelf --symbols --wide cubin >>report"};
}

void judge_module(const DeviceUnit& unit, const Strings& steps, const fs::path& scratch, Build& build) {
  static const Regex lack(R"((?m)^assay: (needs .*)$)");
  static const Regex of_rocm(R"(undefined (\w+ )?symbol: __oc(ml|kl|lc)_)");
  const Limits limits = scaled_limits({.seconds = 600, .megabytes = 8192});
  const Attempt attempt = CompileJob{{"bash", "-ec", join(steps, "\n")}, limits, scratch, scratch}.run();
  build.costs["assembler_time"] = attempt.completion.cpu_seconds;
  if (!attempt.completion.succeeded()) {
    rule_out_a_false_start(attempt.output);
    const std::string lacking =
        of_rocm.found_in(attempt.output) ? "needs ROCm's device libraries" : lack.capture(attempt.output);
    build.state = lacking.empty() ? Build::State::kInvalid : Build::State::kLacking;
    build.reason = lacking.empty() ? "its output is not valid: " + attempt.detail : lacking;
    build.output = trim(attempt.output);
    build.command_line += "\n" + join(steps, "\n");
    return;
  }
  build.facts = facts_of_module(build.module, scratch / "report", scratch / "listing", unit.target.processor);
  if (unit.target.back_end == BackEnd::kSpirv) build.why_not_executable = "there is no simulator for SPIR-V";
  if (fs::exists(scratch / "unlinked") && !fs::is_empty(scratch / "unlinked"))
    build.why_not_executable = "its unit uses what another defines";
}

Measurement compile_and_drop_flags(const Toolchain& toolchain, const UnitCommand& command,
                                   const fs::path& scratch, Build& build) {
  CompileWorkload workload = command.workload;
  for (;;) {
    workload.command = build.command + flags_for_dependencies(command, scratch / kDependencies);
    Measurement measurement = Compile(toolchain, workload, 0, scratch).time();
    const std::string unknown =
        measurement.crashed ? "" : drop_unknown_flag(build.command, measurement.output);
    if (!unknown.empty()) {
      build.dropped.push_back(unknown);
      continue;
    }
    workload.command = build.command;
    build.command_line = Compile(toolchain, workload, 0, scratch).command_line("\"$work\"/output.o");
    return measurement;
  }
}

}  // namespace

Build Builder::build(const DeviceUnit& unit, const UnitCommand& command, const fs::path& scratch) const {
  if (!command.lack.empty()) return {Build::State::kLacking, command.lack};
  const Strings steps = steps_to_judge(unit, command, toolchain);
  const Strings key =
      Strings{toolchain_hash, toolchain.name, unit.folder, unit.file} + command.workload.command + steps;
  const auto record = cache.find(key);
  const Json kept = record ? parse_json(*record) : Json();
  if (record && stamp_of(kept.at("files")) == kept.value("stamp", "")) {
    Build build = kept.at("build");
    if (const auto module = cache.find(key + Strings{"module", kept.value("stamp", "")})) {
      write_scratch(build.module = scratch / "module", *module);
      build.is_cached = true;
      return build;
    }
  }

  const auto started = fs::file_time_type::clock::now();
  Build build{.command = command.workload.command, .dropped = command.dropped, .module = scratch / "module"};
  const Measurement measurement = compile_and_drop_flags(toolchain, command, scratch, build);
  if (!measurement.failure.empty()) {
    build.state =
        measurement.crashed || measurement.cut_off ? Build::State::kBrokeDown : Build::State::kRejected;
    std::tie(build.reason, build.output) = std::pair(measurement.failure, measurement.output);
    return build;
  }
  build.costs = measurement.metrics;
  build.command_line += "\ncd \"$work\"";
  judge_module(unit, steps, scratch, build);
  const Strings files = dependencies_in(scratch / kDependencies, unit.folder);
  const std::string stamp = files.empty() ? "" : stamp_of(files, started);
  if (!build.is_built() || stamp.empty()) return build;
  build.identity = hash_text(join(key, "\n") + stamp);
  cache.keep(key + Strings{"module", stamp}, read_bytes(build.module));
  cache.keep(key, json_text({{"build", build}, {"files", files}, {"stamp", stamp}}, -1));
  return build;
}

Metrics Builder::time_again(const Build& build, const UnitCommand& command, const fs::path& scratch) const {
  CompileWorkload workload = command.workload;
  workload.command = build.command;
  return Compile(toolchain, workload, 0, scratch).time().metrics;
}

}  // namespace assay
