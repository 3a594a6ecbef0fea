#include "workflows/check/check.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "model/results_json.h"
#include "workflows/check/unit_check.h"

namespace assay {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnitReport, tests, mistakes, dropped, launches_used, drafts, is_cached)

namespace {

// A draft that is there already may have been edited, and is never replaced.
fs::path write_draft(const std::string& text, const fs::path& folder) {
  for (int number = 1;; ++number) {
    fs::path file = folder / (number == 1 ? "launches.toml" : fmt::format("launches-{}.toml", number));
    if (!fs::exists(file)) write_new(file, text);
    if (read_bytes(file) == text) return file;
  }
}

void gather_drafts(const std::vector<DeviceUnit>& units, const std::vector<UnitReport>& reports,
                   const fs::path& folder, CheckReport& whole) {
  std::set<std::pair<fs::path, std::string>> drafted;
  std::string text = kDraftPreamble;
  for (std::size_t index = 0; index < units.size(); ++index) {
    for (const auto& [kernel, draft] : reports[index].drafts)
      text += drafted.emplace(units[index].file, kernel).second ? draft : "";
  }
  whole.drafted_kernels = drafted.size();
  if (!drafted.empty()) whole.draft = write_draft(text, folder);
}

Strings describe_dropped_flags(const std::vector<DeviceUnit>& units, const std::vector<UnitReport>& reports) {
  std::map<std::string, std::set<std::string>> sources;
  for (std::size_t index = 0; index < units.size(); ++index) {
    for (const std::string& flag : reports[index].dropped) sources[flag].insert(units[index].source_name);
  }
  Strings lines;
  for (const auto& [flag, names] : sources) {
    lines.push_back(fmt::format("The flag {} could not be carried over, for {}{}.", flag, *names.begin(),
                                names.size() > 1 ? " and " + counted(names.size() - 1, "other file") : ""));
  }
  return lines;
}

// A kernel may be in a unit that was not compiled.
Strings describe_idle_launches(const std::vector<UnitReport>& reports, const CheckOptions& options) {
  std::set<std::size_t> used;
  for (const UnitReport& report : reports)
    used.insert(report.launches_used.begin(), report.launches_used.end());
  const bool knows_all_kernels =
      options.has_whole_project && std::ranges::all_of(reports, [](const UnitReport& report) {
        return report.tests.back().passed() || !report.tests.back().kernels.empty();
      });
  Strings lines;
  for (std::size_t index = 0; knows_all_kernels && index < options.launches.size(); ++index) {
    const LaunchRecord& launch = options.launches[index];
    if (used.contains(index) || !launch.skip.empty()) continue;
    lines.push_back(fmt::format("{}: no kernel{} is named {}", launch.place,
                                launch.file.empty() ? "" : " of " + launch.file, launch.shape.kernel));
  }
  return lines;
}

}  // namespace

CheckReport check_units(const std::vector<DeviceUnit>& units, const std::vector<Toolchain>& toolchains,
                        const CheckOptions& options) {
  const Stopwatch stopwatch;
  const TemporaryFolder scratch;
  const CheckCache cache(options.cache.empty() ? scratch.path() / "cache" : options.cache);
  const fs::path work = fs::absolute(options.out).lexically_normal() / kWorkFolder;
  fs::remove_all(work);
  CheckReport whole;
  std::vector<Builder> builders;
  std::string identity;
  for (const Toolchain& toolchain : toolchains) {
    builders.push_back(
        {toolchain, whole.results.emplace_back(begin_results(toolchain)).toolchain.hash, cache});
    identity += builders.back().toolchain_hash + toolchain.name;
  }
  const UnitCommands commands = commands_for(units, toolchains, cache, identity);

  std::vector<UnitReport> reports(units.size());
  Progress progress("Units");
  double finished = 0;
  run_in_parallel(
      units.size(), options.jobs,
      [&](std::size_t index) {
        const fs::path own = scratch.path() / std::to_string(index);
        UnitCheck check{units[index], {}, options.launches, cache, work, options.rounds};
        for (std::size_t side = 0; side < builders.size(); ++side)
          check.contestants.push_back(
              {builders[side], commands.by_toolchain[side][index], own / std::to_string(side)});
        const UnitReport report = check.conduct();
        fs::remove_all(own);
        return json_text(report, -1);
      },
      [&](std::size_t index, const std::string& answer) {
        reports[index] = parse_json(answer);
        progress.advance(++finished, static_cast<double>(units.size()));
        return true;
      });

  std::set<std::string> subjects;
  for (const UnitReport& report : reports) {
    for (std::size_t side = 0; side < builders.size(); ++side)
      whole.results[side].tests.push_back(report.tests[side]);
    for (const auto& [subject, mistake] : report.mistakes) {
      if (subjects.insert(subject).second) whole.mistakes.push_back(subject + ": " + mistake);
    }
    whole.cached_units += report.is_cached ? 1 : 0;
  }
  for (Results& results : whole.results) results.elapsed = stopwatch.seconds();
  if (builders.size() == 2) mark_as_interleaved(whole.results[0], whole.results[1]);
  whole.mistakes = whole.mistakes + describe_idle_launches(reports, options);
  whole.remarks = commands.supplied + describe_dropped_flags(units, reports);
  gather_drafts(units, reports, options.out, whole);
  return whole;
}

}  // namespace assay
