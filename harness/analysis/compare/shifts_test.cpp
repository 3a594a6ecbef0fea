#include "analysis/compare/shifts.h"

#include <gtest/gtest.h>

namespace assay {
namespace {

TEST(Shifts, ARunnerUpThatSamplingExplainsIsNotNamed) {
  const Metrics before{{"cause", 1e8}, {"busy", 1e8}, {"gone", 5e6}};
  const Metrics after{{"cause", 1.03e8}, {"busy", 1.02e8}, {"new", 1e6}};
  Strings names;
  for (const Shift& shift : largest_sampled_shifts(before, after, /*is_up=*/true))
    names.push_back(shift.name);
  EXPECT_EQ(names, (Strings{"cause", "new"}));
  EXPECT_EQ(largest_shifts(before, after, /*is_up=*/true).size(), 3);
  EXPECT_EQ(largest_shifts(before, after, /*is_up=*/false).at(0).name, "gone");
}

}  // namespace
}  // namespace assay
