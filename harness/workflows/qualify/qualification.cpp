#include "workflows/qualify/qualification.h"

#include "base/stopwatch.h"
#include "testing/run/lit.h"
#include "workflows/compile_time/session.h"
#include "workflows/runtime/runtime_bench.h"

namespace assay {
namespace {

class Qualification {
 public:
  explicit Qualification(const QualificationRequest& request)
      : request_(request),
        options_(request.options),
        selection_(select_suite(options_)),
        suite_(hash_of_suite(options_.case_folders)),
        toolchains_{open_toolchain(request.baseline), open_toolchain(request.candidate)},
        blanks_{begin_results(toolchains_[0]), begin_results(toolchains_[1])} {}

  Stage run_suite(std::size_t side) const;
  Stage time_compiles() const;
  Stage time_kernels() const;

 private:
  std::optional<Results> reusable(const fs::path& folder, std::size_t side) const;
  Stage benchmark(const char* title, const char* name,
                  const std::function<std::vector<Results>()>& measure) const;

  const QualificationRequest& request_;
  const RunOptions& options_;
  Selection selection_;
  std::string suite_;
  std::vector<Toolchain> toolchains_;  // The baseline first.
  std::vector<Results> blanks_;        // What results of each would now begin with.
};

std::string time_taken(const Stopwatch& stopwatch) { return fmt::format("{:.0f} s", stopwatch.seconds()); }

std::optional<Results> Qualification::reusable(const fs::path& folder, std::size_t side) const {
  if (request_.is_fresh || !fs::exists(folder / "results.json")) return std::nullopt;
  const auto conditions = [](const Results& results, const RunOptions& options) {
    return std::tie(results.toolchain.hash, results.host.name, results.host.cpu, options.filter,
                    options.scope, options.full, options.rerun_of, options.shard.text, options.demands.strict,
                    options.demands.required_targets);
  };
  try {
    // Not as an input, since it may be about to be replaced.
    Results old = parse_results(read_bytes(folder / "results.json"), folder);
    if (old.suite == suite_ && conditions(old, old.options) == conditions(blanks_[side], options_))
      return old;
  } catch (const Error& damage) {
    fmt::print(stderr, "assay: measuring again, since {}\n", damage.what());
  }
  return std::nullopt;
}

Stage Qualification::run_suite(std::size_t side) const {
  const Toolchain& toolchain = toolchains_[side];
  fs::path name = folder_name_for(toolchain.name);
  // Two paths can give one name.
  if (side == 1 && name == folder_name_for(toolchains_[0].name) &&
      blanks_[0].toolchain.hash != blanks_[1].toolchain.hash)
    name += "-new";
  Stage stage{"The suite on " + toolchain.name, request_.out / name, "reused"};
  if (reusable(stage.folder, side)) return stage;
  const FolderLock lock(stage.folder);
  const Stopwatch stopwatch;
  // If it is interrupted, the old results must not be taken to go with a work folder that is half new.
  fs::remove(stage.folder / "results.json");
  write_results(run_selection(toolchain, selection_, options_, stage.folder, {request_.jobs, toolchain.name}),
                stage.folder);
  stage.note = time_taken(stopwatch);
  return stage;
}

Stage Qualification::benchmark(const char* title, const char* name,
                               const std::function<std::vector<Results>()>& measure) const {
  Stage stage{title, request_.out / name, "reused"};
  const std::array folders{stage.folder / "baseline", stage.folder};
  if (reusable(folders[0], 0) && reusable(folders[1], 1)) return stage;
  const FolderLock lock(stage.folder);
  const Stopwatch stopwatch;
  fs::remove(stage.folder /
             "results.json");  // It is written last, so that the two are always of one sitting.
  std::vector<Results> results = measure();
  for (std::size_t side = 0; side < folders.size(); ++side) {
    std::tie(results[side].options, results[side].suite) = std::pair(options_, suite_);
    write_results(results[side], folders.at(side));
  }
  stage.note = time_taken(stopwatch);
  return stage;
}

Stage Qualification::time_compiles() const {
  constexpr const char* kTitle = "Compile time";
  const std::vector<CompileWorkload> workloads =
      matching(usual_workloads(options_.filter, options_.scope), options_.filter, options_.scope);
  if (workloads.empty()) return {kTitle, {}, "no workload is selected"};
  return benchmark(kTitle, "compile", [&] {
    const TemporaryFolder work;
    const SessionOptions session{
        .quick = true, .time_threshold = request_.time_threshold, .jobs = request_.jobs, .work = work.path()};
    return measure_compile_time(toolchains_, workloads, session).results;
  });
}

Stage Qualification::time_kernels() const {
  constexpr const char* kTitle = "Run time";
  if (!has_timed_kernels(options_.filter, options_.scope))
    return {kTitle, {}, "no kernel with a benchmark is selected"};
  return benchmark(kTitle, "runtime", [&] {
    const TemporaryFolder modules;
    std::vector<RuntimeBench> benches;
    for (const auto& [toolchain, side] :
         {std::pair{request_.baseline, "baseline"}, {request_.candidate, "new"}})
      benches.push_back(prepare_bench(toolchain, options_.filter, options_.scope, "", modules.path() / side));
    return time_in_turns(benches, options_.filter, options_.scope, kUsualRepetitions,
                         request_.run_time_threshold);
  });
}

}  // namespace

std::vector<Stage> qualify(const QualificationRequest& request,
                           const std::function<void(const Stage&)>& on_stage) {
  const Qualification qualification(request);
  const FolderLock lock(request.out);
  std::vector<Stage> stages;
  for (const std::size_t side : {0, 1}) on_stage(stages.emplace_back(qualification.run_suite(side)));
  on_stage(stages.emplace_back(qualification.time_compiles()));
  on_stage(stages.emplace_back(qualification.time_kernels()));
  return stages;
}

}  // namespace assay
