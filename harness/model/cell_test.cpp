#include "model/cell.h"

#include <gtest/gtest.h>

namespace assay {
namespace {

std::string bug_of(const FailedCell& cell, const CellExpectation& expected, bool has_assertions = false) {
  std::vector cells{cell};
  attribute_cells(cells, expected, has_assertions);
  return cells.front().bug;
}

TEST(Cell, BelongsToABugByItsWholeNameAndItsFailure) {
  const CellExpectation expected{
      {{"add.i8", {.id = "crashes", .kind = "crash", .signatures = {{"boom"}}}},
       {"sub.i8", {.id = "lies", .kind = "wrong-code", .signatures = {{"arg0: 3"}}}}}};
  EXPECT_EQ(bug_of({.name = "add.i8", .kind = "crash", .output = "a boom"}, expected), "crashes");
  EXPECT_EQ(bug_of({.name = "fadd.i8", .kind = "crash", .output = "a boom"}, expected), "");
  EXPECT_EQ(bug_of({.name = "add.i8", .kind = "wrong-code", .output = "got 4"}, expected), "");
  EXPECT_EQ(bug_of({.name = "sub.i8", .kind = "wrong-code", .output = "got 4"}, expected), "lies");
  EXPECT_EQ(bug_of({.name = "sub.i8", .kind = "crash", .output = "a boom"}, expected), "");
}

TEST(Cell, IsUntracedOnlyWhileItFailsInTheRecordedWay) {
  const CellExpectation expected{.untraced = {{"add.i8", "crash"}}};
  EXPECT_EQ(bug_of({.name = "add.i8", .kind = "crash"}, expected), kUntraced);
  EXPECT_EQ(bug_of({.name = "add.i8", .kind = "wrong-code"}, expected), "");
}

TEST(Cell, MayStopAtAnAssertionWhereAReleaseIsRecordedToFailIt) {
  const CellExpectation expected{.untraced = {{"add.i8", "wrong-code"}}};
  const std::string output = "llc: Assertion `Width == 32' failed.";
  EXPECT_EQ(bug_of({.name = "add.i8", .kind = "crash", .output = output}, expected, true), kUntraced);
  EXPECT_EQ(bug_of({.name = "add.i8", .kind = "crash", .output = output}, expected, false), "");
  EXPECT_EQ(bug_of({.name = "add.i8", .kind = "crash", .output = "a boom"}, expected, true), "");
  EXPECT_EQ(bug_of({.name = "sub.i8", .kind = "crash", .output = output}, expected, true), "");
}

TEST(Cell, BelongsFirstToTheBugThatRecordsItsAssertion) {
  const CellExpectation expected{
      {{"add.i8", {.id = "lies", .kind = "wrong-code", .signatures = {{"arg0: 3"}}}},
       {"add.*", {.id = "asserts", .kind = "crash", .signatures = {{"Width"}}}}}};
  const auto failing = [](const char* output) {
    return FailedCell{.name = "add.i8", .kind = "crash", .output = output};
  };
  EXPECT_EQ(bug_of(failing("Assertion `Width' failed."), expected, true), "asserts");
  EXPECT_EQ(bug_of(failing("Assertion `Depth' failed."), expected, true), "lies");
}

}  // namespace
}  // namespace assay
