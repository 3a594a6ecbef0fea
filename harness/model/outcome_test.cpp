#include "model/outcome.h"

#include <gtest/gtest.h>

namespace assay {
namespace {

Expectation expecting(std::vector<Signature> signatures) {
  return {.bugs = {{.signatures = std::move(signatures)}}};
}

TEST(Outcome, FollowsTheRangeAndTheSignature) {
  const Expectation affected = expecting({{"boom"}});
  EXPECT_EQ(judge({}, std::nullopt).outcome, Outcome::kPass);
  EXPECT_EQ(judge({}, "boom").outcome, Outcome::kFail);
  EXPECT_EQ(judge(affected, std::nullopt).outcome, Outcome::kFixed);
  EXPECT_EQ(judge(affected, "a boom").outcome, Outcome::kKnown);
  EXPECT_EQ(judge(affected, "bang").outcome, Outcome::kChanged);
}

TEST(Outcome, AnyOneSignatureMustMatchInAllItsParts) {
  const Expectation affected = expecting({{"pass", "frame"}, {"assertion"}});
  EXPECT_EQ(judge(affected, "frame\npass").outcome, Outcome::kKnown);
  EXPECT_EQ(judge(affected, "assertion").outcome, Outcome::kKnown);
  EXPECT_EQ(judge(affected, "pass").outcome, Outcome::kChanged);
}

TEST(Outcome, SignaturesAreLiteralOutsideBraces) {
  const Expectation affected = expecting({{"cast<T>(x) {{[0-9]{2}}}.b32 r"}});
  EXPECT_EQ(judge(affected, "cast<T>(x) 42.b32 \tr").outcome, Outcome::kKnown);
  EXPECT_EQ(judge(affected, "cast<T>(x) 42_b32 r").outcome, Outcome::kChanged);
}

TEST(Outcome, AnEchoOfTheCaseIsNoEvidence) {
  EXPECT_EQ(judge(expecting({{"boom"}}), "error: at\n; SIGNATURE: boom\n").outcome, Outcome::kChanged);
}

TEST(Outcome, AnUnrecordedAssertionIsExcusedOnlyOnAWorkingAffectedBuild) {
  const std::string assertion = "llc: a.cpp:1: Assertion `x' failed.";
  Expectation expected = expecting({{"boom"}});
  expected.assertions = true;
  EXPECT_EQ(judge(expected, assertion).outcome, Outcome::kKnown);
  EXPECT_EQ(
      judge(expected, "*** Bad machine code: No def ***\nLLVM ERROR: Found 1 machine code errors.").reason,
      "an assertion that the case does not record: Bad machine code: No def");
  EXPECT_EQ(judge(expected, "Segmentation fault").outcome, Outcome::kChanged);
  EXPECT_EQ(judge({.assertions = true}, assertion).outcome, Outcome::kFail);
  expected.broken_tool = "clang";
  EXPECT_EQ(judge(expected, assertion).outcome, Outcome::kChanged);
}

}  // namespace
}  // namespace assay
