#include "analysis/history/timeline.h"

#include <gtest/gtest.h>

#include "base/random.h"

namespace assay {
namespace {

Timeline::Series noisy_series(Random& random, int steps_at) {
  Timeline::Series series{.metric = "compile_time"};
  for (int run = 0; run < 200; ++run) {
    series.runs.push_back(run);
    series.values.push_back(std::exp(0.05 * random.normal()) * (run >= steps_at ? 1.4 : 1) *
                            (run == 50 ? 3 : 1));
  }
  return series;
}

TEST(Timeline, FindsTheOneStepAmongNoiseAndWildValues) {
  Random random(3);
  Timeline timeline;
  for (int series = 0; series < 300; ++series)
    timeline.series.push_back(noisy_series(random, series == 7 ? 120 : 200));
  const std::vector<Step> steps = find_steps(timeline);
  ASSERT_EQ(steps.size(), 1);
  EXPECT_EQ(steps[0].series, &timeline.series[7]);
  EXPECT_EQ(steps[0].run, 120);
  EXPECT_NEAR(steps[0].after / steps[0].before, 1.4, 0.05);
}

TEST(Timeline, FindsTheDriftBehindAStepAndNoneInNoise) {
  Random random(5);
  Timeline timeline;
  for (int number = 0; number < 300; ++number) {
    Timeline::Series& series = timeline.series.emplace_back(Timeline::Series{.metric = "instructions"});
    // From the noise of most workloads to that of the most restless, which makes steps by itself.
    const double noise = 0.0005 * (1 + (number % 20));
    for (int run = 0; run < 100; ++run) {
      series.runs.push_back(run);
      const double trend = number == 0 ? (1 + (0.0001 * run)) * (run < 50 ? 1 : 0.9) : 1;
      series.values.push_back(1e9 * trend * (1 + (noise * random.normal())));
    }
  }
  const std::vector<Drift> drifts = find_drifts(timeline);
  ASSERT_EQ(drifts.size(), 1);
  EXPECT_EQ(drifts[0].series, timeline.series.data());
  EXPECT_NEAR(drifts[0].ratio, 1.01, 0.002);
}

}  // namespace
}  // namespace assay
