#include "model/change.h"

#include <gtest/gtest.h>

#include <cmath>

#include "base/random.h"

namespace assay {
namespace {

// 15% of noise, and one run in twenty takes twice as long.
Samples noisy_times(Random& random, double seconds, int count) {
  Samples times;
  while (std::ssize(times) < count)
    times.push_back(seconds * std::exp(0.15 * random.normal()) * (random.below(20) == 0 ? 2 : 1));
  return times;
}

TEST(Statistics, StudentsQuantilesAreThoseOfTheTables) {
  EXPECT_NEAR(student_quantile(0.05, 1), 12.706, 1e-3);
  EXPECT_NEAR(student_quantile(0.05, 2), 4.303, 1e-3);
  EXPECT_NEAR(student_quantile(0.01, 9), 3.250, 1e-3);
  EXPECT_NEAR(student_quantile(0.001, 20), 3.850, 1e-3);
}

TEST(Change, NoiseAloneRaisesNoAlarmInAHundredComparisonsOfFortyWorkloads) {
  Random random(1);
  for (int trial = 0; trial < 100 * 40; ++trial) {
    const int rounds = 2 + (trial % (kMostRounds - 1));
    const Samples before = noisy_times(random, 1, rounds);
    ASSERT_EQ(paired_change(before, noisy_times(random, 1, rounds), 40).verdict(0.05),
              Verdict::kInconclusive);
  }
}

TEST(Change, TheSameNoiseDoesNotHideADoubling) {
  Random random(2);
  const Samples before = noisy_times(random, 1, kMostRounds);
  const Samples after = noisy_times(random, 2, kMostRounds);
  EXPECT_EQ(paired_change(before, after, 40).verdict(0.05), Verdict::kSlower);
  EXPECT_EQ(paired_change(after, before, 40).verdict(0.05), Verdict::kFaster);
}

TEST(Change, TooLittleDataIsInconclusiveAndNotUnchanged) {
  EXPECT_EQ(paired_change({1}, {1}, 1).verdict(0.05), Verdict::kInconclusive);
  EXPECT_EQ(paired_change({1, 1}, {1, 1}, 1).verdict(0.05), Verdict::kInconclusive);
  EXPECT_EQ(paired_change(Samples(12, 1), Samples(12, 1), 1).verdict(0.05), Verdict::kUnchanged);
}

TEST(Change, MoreWorkloadsWidenTheIntervalAndSeparateRunsAllowForDrift) {
  const Samples before(9, 1);
  const Samples after(9, 1.2);
  EXPECT_GT(paired_change(before, after, 100).high, paired_change(before, after, 1).high);
  EXPECT_EQ(paired_change(before, after, 1).verdict(0.05), Verdict::kSlower);
  EXPECT_EQ(unpaired_change(before, after, 1).verdict(0.05), Verdict::kInconclusive);
}

TEST(Change, OneCountEachDecides) {
  EXPECT_EQ(counted_change({1e9}, {1.01e9}).verdict(0.005), Verdict::kSlower);
  EXPECT_EQ(counted_change({1e9}, {1.002e9}).verdict(0.005), Verdict::kUnchanged);
  EXPECT_EQ(counted_change({1e9}, {1.01e9}).verdict(0.02), Verdict::kUnchanged);
}

TEST(Change, PairedLayoutsCancelWhatMovesBothSides) {
  const Samples before{1000, 1020, 990};
  EXPECT_EQ(change_by_counter(kOwnCounter, before, {1002, 1022.04, 991.98}).verdict(0.001), Verdict::kSlower);
  EXPECT_EQ(change_by_counter("cachegrind", before, {1002, 1022.04, 991.98}).verdict(0.001),
            Verdict::kInconclusive);
  EXPECT_EQ(change_by_counter(kOwnCounter, before, {1020, 1021, 1000}).verdict(0.001),
            Verdict::kInconclusive);
}

}  // namespace
}  // namespace assay
