#include "workflows/runtime/runtime_bench.h"

#include "base/error.h"
#include "base/installation.h"
#include "base/shell.h"
#include "model/assembly.h"
#include "model/change.h"
#include "testing/kit/family.h"
#include "testing/kit/peer_library.h"
#include "testing/matrix/matrix.h"
#include "testing/run/execute.h"
#include "toolchain/catalog.h"
#include "toolchain/packages.h"

namespace assay {
namespace {

std::string bench_name(const TestResult& built) {
  return replace_all(built.name, "kernels/", "bench/runtime/");
}

// A peer's figures are named like gflops.FFTW.
void summarize_samples(TestResult& test) {
  for (const auto& [name, samples] : test.samples) {
    test.metrics[name] = median(samples);
    const std::size_t dot = name.find('.');
    if (dot == std::string::npos) continue;
    const Change ratio = paired_ratio(samples, test.samples.at(name.substr(0, dot)));
    test.metrics["ratio" + name.substr(dot)] = ratio.ratio;
    if (samples.size() < 2) continue;
    test.metrics["ratio_low" + name.substr(dot)] = ratio.low;
    test.metrics["ratio_high" + name.substr(dot)] = ratio.high;
  }
}

// A peer is optional, so a package that cannot be had leaves the system's copy, or none.
std::map<std::string, std::string> settings_for_peers(const TestResult& built) {
  const char* package = family_named(built.family).peer_package;
  if (package == nullptr || built.target.language != Language::kCpu) return {};
  try {
    return {{kPeerPackageVariable, package_prefix(package)}, {kPeerCacheVariable, cache_folder() / "peers"}};
  } catch (const Error& absence) {
    fmt::print(stderr, "assay: the peer of {} {}\n", built.family, absence.what());
    return {};
  }
}

void note_same_code(const TestResult& before, const TestResult& after, TimingRequest& request) {
  const auto is_same = [&](const std::string& kernel) {
    const auto old_hash = before.code.find(kernel);
    const auto new_hash = after.code.find(kernel);
    if (old_hash == before.code.end()) return new_hash == after.code.end();
    return new_hash != after.code.end() && old_hash->second == new_hash->second;
  };
  if (after.code.empty() || !is_same(kCalledFunctions)) return;
  request.is_all_the_same = before.code == after.code;
  for (const auto& [kernel, hash] : after.code) {
    if (is_same(kernel)) request.same_kernels.push_back(kernel);
  }
}

}  // namespace

RuntimeBench::RuntimeBench(Bundle bundle, Strings sycl_launcher, std::string device)
    : bundle_(std::move(bundle)),
      sycl_launcher_(std::move(sycl_launcher)),
      device_(std::move(device)),
      started_(utc_now()) {}

TestResult& RuntimeBench::entry(const std::string& name, const TestResult& built) {
  const auto found = std::ranges::find(tests_, name, &TestResult::name);
  if (found != tests_.end()) return *found;
  TestInfo info = built;
  info.name = name;
  info.category = Category::kRunTime;
  return tests_.emplace_back(TestResult{info});
}

const TestResult* RuntimeBench::built_for(const std::string& test_name) const {
  const auto found = std::ranges::find(bundle_.built.tests, test_name, &TestResult::name);
  return found == bundle_.built.tests.end() ? nullptr : &*found;
}

std::pair<TestResult, std::vector<ContestTimes>> RuntimeBench::run_timing(
    const TestResult& built, const TimingRequest& request) const {
  const TemporaryFolder scratch;
  const fs::path asked = scratch.path() / "request.json";
  const fs::path answer = scratch.path() / "times.json";
  write_scratch(asked, json_text(request));
  const Strings command = (built.target.language == Language::kSycl ? sycl_launcher_ : Strings{}) +
                          Strings{installation::executable(), "internal", "time", asked, answer};
  PlannedTest planned{built, {}, scratch.path() / "test"};
  planned.environment = settings_for_peers(built);
  planned.environment["ASSAY_CUB_PEER"] = bundle_.cub_peer();
  // A first run also waits for FFTW to plan.
  planned.limits = {kKernelLimits.seconds * std::max(request.repetitions, kUsualRepetitions),
                    2 * kKernelLimits.megabytes};
  const TestResult outcome = execute_steps(planned, {shell_command(command)});
  if (outcome.outcome != Outcome::kPass) return {outcome, {}};
  return {outcome, read_json(answer)};
}

void RuntimeBench::time_module(const std::string& test_name, int repetitions) {
  const TestResult* built = built_for(test_name);
  if (built == nullptr) return;
  TestResult outcome = *built;
  if (fs::exists(bundle_.module_of(*built))) {
    std::vector<ContestTimes> contests;
    std::tie(outcome, contests) =
        run_timing(*built, {built->family, {bundle_.module_of(*built)}, device_, repetitions});
    for (const ContestTimes& times : contests) gather(*built, times, 0);
    if (outcome.outcome == Outcome::kPass) return;
  }
  outcome.name = bench_name(*built);
  outcome.category = Category::kRunTime;
  outcome.metrics.clear();
  entry(outcome.name, *built) = outcome;
}

bool RuntimeBench::time_beside(RuntimeBench& baseline, const std::string& test_name, int repetitions,
                               double threshold) {
  const TestResult* before = baseline.built_for(test_name);
  const TestResult* after = built_for(test_name);
  // Each toolchain has a SYCL runtime of its own, which compiles the code further, and two cannot share a
  // process.
  if (before == nullptr || after == nullptr || after->target.language == Language::kSycl) return false;
  TimingRequest request{after->family,
                        {baseline.bundle_.module_of(*before), bundle_.module_of(*after)},
                        device_,
                        repetitions,
                        threshold};
  if (!fs::exists(request.modules.front()) || !fs::exists(request.modules.back())) return false;
  note_same_code(*before, *after, request);
  auto [outcome, contests] = run_timing(*after, request);
  // Where a process happens to have its code and its stack can favour one side by a tenth, in every round.
  for (const ContestTimes& times : contests) {
    const Verdict verdict = verdict_on(times, threshold);
    if (verdict == Verdict::kSlower || verdict == Verdict::kFaster) request.to_confirm.push_back(times.name);
  }
  if (!request.to_confirm.empty()) {
    const auto [second_outcome, again] = run_timing(*after, request);
    if (second_outcome.outcome != Outcome::kPass) return false;
    contests.insert(contests.end(), again.begin(), again.end());
  }
  for (const ContestTimes& times : contests) {
    baseline.gather(*before, times, 0);
    gather(*after, times, 1);
  }
  return outcome.outcome == Outcome::kPass;
}

void RuntimeBench::gather(const TestResult& built, const ContestTimes& times, std::size_t module) {
  TestResult& test = entry(bench_name(built) + "/" + times.name, built);
  test.execution.device = times.device;
  test.same_code = times.modules.empty();
  if (test.same_code) return;
  for (const double seconds : times.modules.at(module)) {
    test.elapsed += std::max(seconds, seconds_per_repetition(times.modules.size() > 1));
    test.samples["exec_time"].push_back(seconds);
    test.samples[times.rate].push_back(times.amount / seconds);
  }
  for (const auto& [peer, samples] : times.peers) {
    for (const double seconds : samples)
      test.samples[times.rate + "." + peer].push_back(times.amount / seconds);
  }
  summarize_samples(test);
}

Results RuntimeBench::results() const {
  Results results = bundle_.built;
  results.host = describe_host();
  results.started = started_;
  results.tests = tests_;
  std::ranges::sort(results.tests, {}, &TestResult::name);
  return results;
}

std::string runtime_table(const Results& results) {
  std::string text;
  for (const TestResult& test : results.tests) {
    for (const auto& [rate, unit] : kRateUnits) {
      if (!test.metrics.contains(rate)) continue;
      std::string line = fmt::format("{:<46}{:>12.1f} {:<9}", replace_all(test.name, "bench/runtime/", ""),
                                     test.metrics.at(rate), unit);
      for (const auto& [name, ratio] : test.metrics) {
        if (!name.starts_with("ratio.")) continue;
        const std::string peer = name.substr(name.find('.') + 1);
        line += fmt::format("{:.2f} x {} ({:.1f})", ratio, peer, test.metrics.at(rate + "." + peer));
        if (test.metrics.contains("ratio_low." + peer))
          line += fmt::format(", from {:.2f} to {:.2f}", test.metrics.at("ratio_low." + peer),
                              test.metrics.at("ratio_high." + peer));
      }
      text += trim(line) + "\n";
    }
  }
  return text;
}

}  // namespace assay
