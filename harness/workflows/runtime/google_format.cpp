#include "workflows/runtime/google_format.h"

#include <benchmark/benchmark.h>

#include <sstream>

#include "workflows/runtime/runtime_bench.h"

namespace assay {
namespace {

// Google Benchmark times one thing after another, and cannot take turns. So it is handed the samples.
void register_samples(const std::string& name, const std::string& rate, double amount, const Samples& rates) {
  const auto replay = [=, next = std::make_shared<std::size_t>()](benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state) state.SetIterationTime(amount / rates.at(*next));
    state.counters[rate] = rates.at((*next)++);
  };
  // NOLINTNEXTLINE(readability-redundant-string-cstr): Google Benchmark 1.7 takes no std::string.
  benchmark::RegisterBenchmark(name.c_str(), replay)
      ->UseManualTime()
      ->Iterations(1)
      ->Repetitions(static_cast<int>(rates.size()))
      ->Unit(benchmark::kMillisecond);
}

}  // namespace

Json in_google_format(const Results& results) {
  bool has_any = false;
  for (const TestResult& test : results.tests) {
    for (const auto& [metric, rates] : test.samples) {
      const Strings parts = split(metric, '.');
      if (!kRateUnits.contains(parts[0])) continue;
      const double amount = test.samples.at(parts[0]).front() * test.samples.at("exec_time").front();
      register_samples(fmt::format("{}{}/min_time:{:.3f}", test.name, parts.size() > 1 ? "/" + parts[1] : "",
                                   seconds_per_repetition(!test.session.empty())),
                       parts[0], amount, rates);
      has_any = true;
    }
  }
  if (!has_any) return {{"context", Json::object()}, {"benchmarks", Json::array()}};
  std::ostringstream text;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&text);
  benchmark::RunSpecifiedBenchmarks(&reporter, ".");
  benchmark::ClearRegisteredBenchmarks();
  Json report = Json::parse(replace_all(text.str(), "/iterations:1/", "/"));
  for (Json& run : report.at("benchmarks")) run["cpu_time"] = run.at("real_time");
  return report;
}

}  // namespace assay
