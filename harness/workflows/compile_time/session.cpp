#include "workflows/compile_time/session.h"

#include <cmath>

#include "base/error.h"
#include "base/json.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/statistics.h"
#include "model/change.h"
#include "toolchain/features.h"
#include "workflows/compile_time/blame.h"
#include "workflows/compile_time/chosen_counter.h"
#include "workflows/compile_time/series.h"
#include "workflows/compile_time/surroundings.h"

namespace assay {

namespace {

constexpr int kFirstRounds = 3;

// Gives why that cannot be done, or "". Nothing is installed for a workload that no toolchain can compile.
std::string supply_library(CompileWorkload& workload, const std::vector<Toolchain>& toolchains) {
  const auto is_able = [&](const Toolchain& toolchain) {
    return first_lack(toolchain, workload.needs).empty();
  };
  try {
    if (workload.library && std::ranges::any_of(toolchains, is_able))
      workload.command =
          workload.command + workload.library->flags_for(toolchains, workload.target.processor);
    return "";
  } catch (const Error& lack) {
    return lack.what();
  }
}

Series unmeasured(const CompileWorkload& workload, const Toolchain& toolchain,
                  const std::string& lack_of_library) {
  TestResult result{{.name = "bench/compile/" + workload.name,
                     .category = Category::kCompileTime,
                     .target = workload.target,
                     .labels = {name_of(workload.target.language), "compile-time"}}};
  result.reason = first_lack(toolchain, workload.needs);
  if (result.reason.empty()) result.reason = lack_of_library;
  result.applies = workload.is_the_users || is_meant_for(toolchain, workload.needs);
  if (workload.command.front() == "%llc") result.driver = toolchain.layout.has("llc") ? "llc" : "clang";
  if (!result.reason.empty()) result.outcome = Outcome::kUnsupported;
  return {result, decltype(Series::by_input)(result.reason.empty() ? workload.inputs.size() : 0)};
}

class Session {
 public:
  Session(std::vector<Toolchain> toolchains, std::vector<CompileWorkload> workloads,
          const SessionOptions& options);

  CompileTimes measure() {
    if (!options_.quick) counter_ = ChosenCounter(options_.counter);
    run_tasks("First round", every_input(), &Session::time_task);
    const std::string fault_of_the_call = set_aside_the_unfit(workloads_, series_);
    run_tasks("Tracing", largest_inputs(), &Session::trace_task);
    // Where counting is a run of its own, the times are only for the record.
    for (int round = 2; round <= (counter_.counts_apart() ? 1 : kFirstRounds); ++round) {
      run_tasks(fmt::format("Round {}", round), every_input(), &Session::time_task);
    }
    if (counter_.counts_apart()) count_or_fall_back();
    if (!options_.quick && sides() == 2) confirm_small_slowdowns();
    if (counter_.profiles_apart())
      run_tasks("Profiling", each_side(worth_a_profile()), &Session::profile_task);
    if (options_.quick && sides() == 2) settle_undecided();
    return {finish(), fault_of_the_call};
  }

 private:
  struct Task {
    std::size_t workload, input;
    std::vector<std::size_t> sides;
  };
  using Step = Measurement (Session::*)(const Task&, std::size_t side, const Compile&) const;

  std::size_t sides() const { return toolchains_.size(); }

  Task task_for(std::size_t workload, std::size_t input) const {
    Task task{workload, input, {}};
    for (std::size_t side = 0; side < sides(); ++side) {
      if (series_[workload][side].reaches(input)) task.sides.push_back(side);
    }
    // Whichever goes second finds warmer caches, so they take turns.
    if (phases_ % 2 == 1) std::ranges::reverse(task.sides);
    return task;
  }

  std::vector<Task> every_input() const {
    std::vector<Task> tasks;
    for (std::size_t workload = 0; workload < workloads_.size(); ++workload) {
      for (std::size_t input = 0; input < workloads_[workload].inputs.size(); ++input)
        tasks.push_back(task_for(workload, input));
    }
    std::erase_if(tasks, [](const Task& task) { return task.sides.empty(); });
    return tasks;
  }

  // The largest that every toolchain gets through, so that their passes can be compared.
  std::vector<Task> largest_inputs() const {
    std::map<std::size_t, Task> largest;
    for (const Task& task : every_input()) {
      const auto [entry, is_new] = largest.emplace(task.workload, task);
      if (task.sides.size() >= entry->second.sides.size()) entry->second = task;
    }
    std::vector<Task> tasks;
    for (const auto& [workload, task] : largest) tasks.push_back(task);
    return tasks;
  }

  static std::vector<Task> each_side(const std::vector<Task>& tasks) {
    std::vector<Task> apart;
    for (const Task& task : tasks) {
      for (const std::size_t side : task.sides) apart.push_back({task.workload, task.input, {side}});
    }
    return apart;
  }

  double cost_of(const Task& task) const {
    constexpr double kStartUp = 0.1;
    double seconds = 0;
    for (const std::size_t side : task.sides) {
      const Series& series = series_[task.workload][side];
      seconds += kStartUp + (series.reaches(task.input) ? series.seconds(task.input) : 0);
    }
    return seconds;
  }

  Measurement time_task(const Task& /*task*/, std::size_t /*side*/, const Compile& compile) const {
    Measurement measurement = compile.time();
    if (counter_.name() != kHardwareCounters) measurement.metrics.erase("instructions");
    return measurement;
  }
  Measurement trace_task(const Task& /*task*/, std::size_t /*side*/, const Compile& compile) const {
    return {.metrics = compile.trace()};
  }

  Measurement count_task(const Task& task, std::size_t side, const Compile& compile) const {
    return counter_.count(compile, request_for(task, side));
  }
  Measurement profile_task(const Task& task, std::size_t side, const Compile& compile) const {
    return counter_.profile(compile, request_for(task, side));
  }

  CountRequest request_for(const Task& task, std::size_t side) const {
    // The output shows what the hash cannot: a flag that a wrapper adds only to some commands.
    const ToolchainRecord& toolchain = results_[side].toolchain;
    const Series& series = series_[task.workload][side];
    // DPC++ puts a random prefix in its output.
    const bool is_repeatable = series.result.target.language != Language::kSycl;
    const std::string key = join({toolchain.hash, toolchain.version, toolchain.revision,
                                  results_[side].host.cpu, is_repeatable ? series.result.output_hash : ""},
                                 " ");
    return {series.seconds(task.input), heap_layout_, key, options_.cache};
  }

  void run_tasks(const std::string& label, std::vector<Task> tasks, Step step, double deadline = HUGE_VAL);
  void record(const Task& task, std::size_t side, const Measurement& measurement, Step step);
  void count_or_fall_back();
  void count_every_workload();
  std::vector<Task> worth_a_profile() const;
  std::optional<Change> change_in_count(const Task& task) const;
  void settle_undecided();
  void confirm_small_slowdowns();
  std::vector<Results> finish();

  Compile compile_of(const Task& task, std::size_t side, const fs::path& scratch) const {
    return {toolchains_[side], workloads_[task.workload], task.input, scratch};
  }

  std::vector<Toolchain> toolchains_;
  std::vector<CompileWorkload> workloads_;
  SessionOptions options_;
  std::vector<Results> results_;
  std::vector<std::vector<Series>> series_;  // By workload, then by toolchain.
  ChosenCounter counter_;
  int phases_ = 0;
  int heap_layout_ = 0;
  Stopwatch stopwatch_;
};

Session::Session(std::vector<Toolchain> toolchains, std::vector<CompileWorkload> workloads,
                 const SessionOptions& options)
    : toolchains_(std::move(toolchains)), workloads_(std::move(workloads)), options_(options) {
  for (const Toolchain& toolchain : toolchains_) results_.push_back(begin_results(toolchain));
  // llc and clang differ in what they do on starting, so IR goes through the same one on both sides.
  const auto has_llc = [](const Toolchain& toolchain) { return toolchain.layout.has("llc"); };
  const bool all_have_llc = std::ranges::all_of(toolchains_, has_llc);
  for (Toolchain& toolchain : toolchains_) {
    if (!all_have_llc && toolchain.layout.has("clang")) toolchain.layout.tools.erase("llc");
  }
  Surroundings surroundings(toolchains_, Surroundings::Purpose::kTiming);
  for (CompileWorkload& workload : workloads_) {
    if (workload.is_the_users) surroundings.supply(workload);
    generate_inputs(workload, options_.work / "inputs");
    const std::string lack_of_library = supply_library(workload, toolchains_);
    std::vector<Series>& row = series_.emplace_back();
    for (const Toolchain& toolchain : toolchains_)
      row.push_back(unmeasured(workload, toolchain, lack_of_library));
  }
}

void Session::run_tasks(const std::string& label, std::vector<Task> tasks, Step step, double deadline) {
  ++phases_;
  // The longest first, so that no core is left waiting for one at the end.
  if (std::isinf(deadline))
    std::ranges::stable_sort(tasks, std::greater(), [&](const Task& task) { return cost_of(task); });
  Samples costs;
  for (const Task& task : tasks) costs.push_back(cost_of(task));
  const double total = mean(costs) * static_cast<double>(costs.size());
  double spent = 0;
  Progress progress(label);
  // The length of a path is all that it takes to move what the compiler allocates after it. Our own counter
  // hides the path, and moves the heap itself.
  const int digits = 6 + (counter_.name() == kOwnCounter ? 0 : 40 * heap_layout_);
  const auto scratch = [&](std::size_t index) {
    return options_.work / fmt::format("{:0{}}", index, digits);
  };
  run_in_parallel(
      tasks.size(), options_.jobs,
      [&](std::size_t index) {
        std::vector<Measurement> measurements;
        for (const std::size_t side : tasks[index].sides) {
          // A smaller size may have been cut off since the task was listed.
          const bool is_moot = !series_[tasks[index].workload][side].reaches(tasks[index].input);
          measurements.push_back(
              is_moot ? Measurement{}
                      : (this->*step)(tasks[index], side, compile_of(tasks[index], side, scratch(index))));
        }
        fs::remove_all(scratch(index));
        return json_text(measurements);
      },
      [&](std::size_t index, const std::string& answer) {
        const std::vector<Measurement> measurements = parse_json(answer);
        for (std::size_t turn = 0; turn < measurements.size(); ++turn)
          record(tasks[index], tasks[index].sides[turn], measurements[turn], step);
        progress.advance_share((spent += costs[index]) / total);
        return stopwatch_.seconds() < deadline;
      });
}

void Session::record(const Task& task, std::size_t side, const Measurement& measurement, Step step) {
  Series& series = series_[task.workload][side];
  TestResult& result = series.result;
  if (!series.reaches(task.input)) return;
  if (step == &Session::trace_task)
    return result.metrics.insert(measurement.metrics.begin(), measurement.metrics.end());
  if (measurement.failure.empty()) {
    for (const auto& [name, value] : measurement.metrics) series.by_input[task.input][name].push_back(value);
    const bool is_largest = task.input + 1 == series.by_input.size();
    if (is_largest && step == &Session::time_task) result.output_hash = measurement.output_hash;
    if (is_largest && result.profile.functions.empty()) result.profile = measurement.profile;
    return;
  }

  const Compile compile = compile_of(task, side, options_.work);
  const int size = workloads_[task.workload].inputs[task.input].size;
  series.by_input.resize(task.input);
  series.broke_down = measurement.cut_off || measurement.crashed;
  result.outcome = Outcome::kFail;
  result.reason = fmt::format("{}{}{}", measurement.cut_off ? "cut off, " : "",
                              size > 0 ? fmt::format("at size {}: ", size) : "", measurement.failure);
  result.output = measurement.output;
  result.reproduce = compile.command_line();
  result.output_hash.clear();
}

// Further rounds go first to the workloads that look most changed, for as long as the budget lasts.
void Session::settle_undecided() {
  for (int round = kFirstRounds + 1; round <= kMostRounds && stopwatch_.seconds() < options_.budget_seconds;
       ++round) {
    std::multimap<double, Task, std::greater<>> undecided;
    for (const Task& task : largest_inputs()) {
      if (task.sides.size() < 2) continue;
      const auto times = [&](std::size_t side) {
        return series_[task.workload][side].by_input[task.input].at("compile_time");
      };
      const Change change = paired_change(times(0), times(1), workloads_.size());
      if (change.verdict(options_.time_threshold) != Verdict::kInconclusive) continue;
      undecided.emplace(std::fabs(std::log(change.ratio)) / std::sqrt(cost_of(task)), task);
    }
    if (undecided.empty()) return;
    // Each round takes the share of the budget that lets the most suspect reach the last one.
    double allowance =
        (options_.budget_seconds - stopwatch_.seconds()) * options_.jobs * 2 / (kMostRounds - round + 2);
    std::vector<Task> tasks;
    for (auto entry = undecided.begin(); entry != undecided.end() && allowance > 0; ++entry) {
      tasks.push_back(entry->second);
      allowance -= cost_of(entry->second);
    }
    run_tasks(fmt::format("Round {}", round), tasks, &Session::time_task, options_.budget_seconds);
  }
}

std::optional<Change> Session::change_in_count(const Task& task) const {
  std::vector<Samples> counts;
  for (const Series& series : series_[task.workload]) {
    if (!series.reaches(task.input) || !series.by_input[task.input].contains("instructions"))
      return std::nullopt;
    counts.push_back(series.by_input[task.input].at("instructions"));
  }
  if (counts.size() < 2) return std::nullopt;
  return change_by_counter(counter_.name(), counts[0], counts[1]);
}

void Session::count_or_fall_back() {
  const auto uncounted = series_;
  try {
    count_every_workload();
  } catch (const Error& failure) {
    if (!counter_.fall_back()) throw;
    fmt::print(stderr, "assay: {}. Counting with cachegrind instead.\n", failure.what());
    series_ = uncounted;
    count_every_workload();
  }
}

// Those whose instructions have changed, or whose memory may have.
std::vector<Session::Task> Session::worth_a_profile() const {
  constexpr double kSteadyMemory = 1.01;
  std::vector<Task> tasks = largest_inputs();
  std::erase_if(tasks, [&](const Task& task) {
    const std::optional<Change> change = change_in_count(task);
    const auto memory = [&](std::size_t side) {
      return median(series_[task.workload][side].by_input[task.input].at("peak_memory"));
    };
    return !change || (change->verdict(options_.count_threshold) == Verdict::kUnchanged &&
                       memory(1) < kSteadyMemory * memory(0));
  });
  return tasks;
}

// Against a baseline, the smaller sizes serve only to tell a
// new growth from a new constant, so they are counted where the largest has changed enough for that.
void Session::count_every_workload() {
  constexpr double kNotable = 1.1;
  const std::vector<Task> largest = largest_inputs();
  run_tasks("Counting instructions", each_side(largest), &Session::count_task);
  std::vector<Task> others = every_input();
  std::erase_if(others, [&](const Task& task) {
    const Task& counted = *std::ranges::find(largest, task.workload, &Task::workload);
    const std::optional<Change> change = change_in_count(counted);
    const bool is_much_the_same = change && change->ratio < kNotable && change->ratio > 1 / kNotable;
    return task.input == counted.input || (task.input < counted.input && is_much_the_same);
  });
  run_tasks("Counting the other sizes", each_side(others), &Session::count_task);
}

// A small slowdown is counted again with the heap shifted, until it dissolves or is sure.
void Session::confirm_small_slowdowns() {
  std::vector<Task> doubtful = largest_inputs();
  for (heap_layout_ = 1; !doubtful.empty(); ++heap_layout_) {
    std::erase_if(doubtful, [&](const Task& task) {
      const std::optional<Change> change = change_in_count(task);
      return !change || !counter_.is_in_doubt(*change, options_.count_threshold, heap_layout_);
    });
    run_tasks("Confirming", counter_.counts_apart() ? each_side(doubtful) : doubtful,
              counter_.counts_apart() ? &Session::count_task : &Session::time_task);
  }
  heap_layout_ = 0;
}

std::vector<Results> Session::finish() {
  for (std::size_t side = 0; side < sides(); ++side) {
    for (std::size_t workload = 0; workload < workloads_.size(); ++workload) {
      summarize(workloads_[workload], counter_.name(), series_[workload][side]);
      results_[side].tests.push_back(series_[workload][side].result);
    }
    results_[side].elapsed = stopwatch_.seconds();
  }
  if (sides() == 2) mark_as_interleaved(results_[0], results_[1]);
  return results_;
}

}  // namespace

CompileTimes measure_compile_time(std::vector<Toolchain> toolchains, std::vector<CompileWorkload> workloads,
                                  const SessionOptions& options) {
  return Session(std::move(toolchains), std::move(workloads), options).measure();
}

}  // namespace assay
