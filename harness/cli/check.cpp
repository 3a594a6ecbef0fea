// The command check.

#include "workflows/check/check.h"

#include "analysis/compare/kernel_tables.h"
#include "cli/grammar.h"
#include "testing/suite.h"

namespace assay {
namespace {

struct CheckCall {
  Strings inputs;
  FlagChanges flags;
  std::string toolchain;
  std::string baseline;
  std::string launches;
  std::string filter;
  std::string excluded;
  std::string out;
  Gate gate;
  HistoryChoice history;
  bool requires_execution = false;
  bool no_cache = false;
  CheckOptions options;
};

// The current folder is most likely in the user's tree.
fs::path folder_for_check(const CheckCall& call, const Toolchain& toolchain) {
  constexpr std::size_t kDigits = 8;
  if (!call.out.empty()) return call.out;
  const std::string project =
      hash_text(fs::weakly_canonical(call.inputs.front()).string()).substr(0, kDigits);
  return cache_folder() / "check-results" / folder_name_for(project + " " + toolchain.name);
}

// What can be wrong with the call is found before a toolchain is downloaded.
std::vector<DeviceUnit> chosen_units(const CheckCall& call, const Project& project, const Scope& scope) {
  if (!project.units.empty()) {
    std::vector<DeviceUnit> units = select_tests(project.units, call.filter, scope);
    const Regex excluded(call.excluded);
    std::erase_if(units, [&](const DeviceUnit& unit) {
      return !call.excluded.empty() && excluded.found_in(unit.name);
    });
    if (units.empty()) throw Error("--exclude '{}' leaves no unit", call.excluded);
    return units;
  }
  throw Error("{}", project.mistakes.empty() ? "no entry of " + call.inputs.front() + " compiles device code"
                                             : project.mistakes.front());
}

void print_findings(const CheckReport& report, const Project& project) {
  const Results& results = report.results.back();
  for (const Table& table :
       kernel_tables(report.results.size() > 1 ? &report.results.front() : nullptr, results))
    fmt::print("{}", as_text(table));
  Strings lines = report.remarks;
  lines.push_back(fmt::format(
      "{} checked, {} of them from the cache. {} for the host alone.", counted(results.tests.size(), "unit"),
      report.cached_units,
      project.host_entries == 1 ? "1 entry is" : fmt::format("{} entries are", project.host_entries)));
  if (!report.draft.empty()) {
    lines.push_back(
        fmt::format("To execute the {} with no launch, correct this draft and pass it to --launches: {}",
                    counted(report.drafted_kernels, "kernel"), report.draft.string()));
  }
  fmt::print("{}\n\n", printable(join(lines, "\n")));
}

int check_project(const CheckCall& call) {
  const Policy policy = policy_of(call.gate);
  const Project project = Project::read(call.inputs, call.flags, policy.scope);
  const std::vector<DeviceUnit> units = chosen_units(call, project, policy.scope);
  CheckOptions options = call.options;
  if (!call.launches.empty()) options.launches = read_launches(call.launches);
  options.has_whole_project = units.size() == project.units.size() && project.mistakes.empty();
  std::vector<Toolchain> toolchains;
  if (!call.baseline.empty()) toolchains.push_back(open_toolchain(call.baseline));
  toolchains.push_back(open_toolchain(call.toolchain));
  options.out = folder_for_check(call, toolchains.back());
  if (!call.no_cache) options.cache = cache_folder() / "checks";
  const FolderLock lock(options.out);

  CheckReport report = check_units(units, toolchains, options);
  RunOptions asked{.filter = trim(call.filter + (call.excluded.empty() ? "" : " without " + call.excluded)),
                   .scope = policy.scope};
  for (const DeviceUnit& unit : call.requires_execution ? units : std::vector<DeviceUnit>{})
    asked.demands.required_targets.insert(unit.target.language);
  for (Results& results : report.results) {
    results.options = asked;
    for (const DeviceUnit& unit : project.units) {
      if (!policy.scope.includes(unit.target)) results.left_out.add(unit, policy.scope);
    }
    results.left_out.by_filter = project.units.size() - units.size() - results.left_out.of_other_targets;
  }
  print_findings(report, project);
  return conclude_check(report.results, options.out, policy, call.history,
                        project.mistakes + report.mistakes);
}

}  // namespace

void define_check(Grammar& grammar) {
  auto [check, call] =
      grammar.command("check", "Find out whether a toolchain breaks your own device code", check_project);
  check.add_option("INPUT", call.inputs, "A compile_commands.json or its folder, or source files")
      ->required();
  check.add_option("--flags", call.flags.added,
                   "Add these to every compile, as one word: --flags='-O3 -x hip'");
  check.add_option("--without-flags", call.flags.removed, "Take the flags that match out of every entry")
      ->type_name("REGEX");
  add_toolchain(check, call.toolchain);
  check.add_option("--baseline", call.baseline,
                   "A toolchain to compare it with (default: itself, unoptimised)");
  check.add_option("--launches", call.launches, "How to execute the kernels")->type_name("FILE");
  check.add_flag("--require-execution", call.requires_execution,
                 "A kernel that is not executed fails the check");
  add_filter(check, call.filter);
  check.add_option("--exclude", call.excluded, "Not the units whose name matches")->type_name("REGEX");
  add_gate(check, call.gate);
  check.add_option("--rounds", call.options.rounds, "Time each compile so often, to judge compile time")
      ->check(CLI::Range(2, kMostRounds));
  check.add_option("--out", call.out, "Receives results.json (default: a folder in Assay's cache)")
      ->type_name("DIR");
  check.add_flag("--no-cache", call.no_cache, "Compile and execute everything anew");
  add_jobs(check, call.options.jobs);
  add_recording(check, call.history);
}

}  // namespace assay
