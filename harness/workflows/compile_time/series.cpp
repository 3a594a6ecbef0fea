#include "workflows/compile_time/series.h"

#include <cmath>

#include "base/error.h"

namespace assay {

void summarize(const CompileWorkload& workload, const std::string& counter, Series& series) {
  TestResult& result = series.result;
  Samples costs;
  const bool all_are_counted =
      !counter.empty() && std::ranges::all_of(series.by_input, [](const auto& samples) {
        return samples.contains("instructions");
      });
  for (std::size_t input = 0; input < series.by_input.size(); ++input) {
    auto& samples = series.by_input[input];
    const bool is_counted = samples.contains("instructions");
    costs.push_back(all_are_counted ? median(samples["instructions"])
                                    : std::ranges::min(samples["compile_time"]));
    if (workload.generator.empty()) continue;
    result.metrics[fmt::format("compile_time.{}", workload.inputs[input].size)] =
        median(samples["compile_time"]);
    if (is_counted)
      result.metrics[fmt::format("instructions.{}", workload.inputs[input].size)] =
          median(samples["instructions"]);
  }
  if (result.outcome != Outcome::kPass) return;
  for (const auto& [name, samples] : series.by_input.back()) {
    result.metrics[name] = median(samples);
    if (name == "compile_time" || name == "instructions") result.samples[name] = samples;
  }
  if (!counter.empty() && !result.metrics.contains("instructions")) {
    throw Error(
        "{} gave no count for {}, perhaps since another program is using them: try again, or use --quick",
        counter, workload.name);
  }
  result.counter = counter;
  result.reason = workload.remark;
  // A time that rises by less than this is lost in the noise of starting.
  constexpr double kLeastRise = 0.005;
  if (costs.size() != 3 || costs[1] - costs[0] < kLeastRise) return;
  // So is one that rises more slowly than any compiler's work does.
  constexpr double kLeastTimedGrowth = 0.7;
  const auto growth = growth_exponent(costs[0], costs[1], costs[2]);
  if (growth && (all_are_counted || *growth >= kLeastTimedGrowth)) result.metrics["growth"] = *growth;
}

std::optional<double> growth_exponent(double small, double medium, double large) {
  if (medium <= small || large <= medium) return std::nullopt;
  return std::log2((large - medium) / (medium - small));
}

}  // namespace assay
