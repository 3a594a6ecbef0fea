#include "workflows/check/agreement.h"

#include <gtest/gtest.h>

namespace assay {
namespace {

// Of a buffer that held zeros.
Outputs outputs_of(const std::string& buffer, const std::string& printed = "") {
  const Array after = TextArgument::parse("buf:" + buffer, "", {}).contents;
  return {{{"arg0", {after.type, std::string(after.bytes.size(), '\0')}}}, {{"arg0", after}}, printed};
}

std::string how_they_differ(const Outputs& expected, const Outputs& found, const Leeway& leeway = {}) {
  const auto all = disagreements(expected, found, leeway);
  return all.empty() ? "" : all.begin()->second;
}

TEST(Agreement, IntegersAreExactAndFloatsHaveTheirTypesTolerance) {
  EXPECT_EQ(how_they_differ(outputs_of("i32:5,1000000"), outputs_of("i32:5,1000001"), {0.5}),
            "arg0[1] is 1000001, not 1000000 (1 of 2 elements differ)");
  EXPECT_EQ(how_they_differ(outputs_of("f32:1"), outputs_of("f32:1.00001")), "");
  EXPECT_NE(how_they_differ(outputs_of("f32:1"), outputs_of("f32:1.001")), "");
  EXPECT_NE(how_they_differ(outputs_of("f64:1"), outputs_of("f64:1.00000001")), "");
  EXPECT_NE(how_they_differ(outputs_of("f32:1"), outputs_of("f32:1.00001"), {0}), "");
}

TEST(Agreement, ASmallResultHasTheErrorOfItsUsualNeighbours) {
  EXPECT_EQ(how_they_differ(outputs_of("f32:1,2,1e-9"), outputs_of("f32:1,2,1e-6")), "");
  EXPECT_NE(how_they_differ(outputs_of("f32:1,2,1e30"), outputs_of("f32:1,3,1e30")), "");
}

TEST(Agreement, NoToleranceCoversANanOrAnInfinity) {
  EXPECT_EQ(how_they_differ(outputs_of("f32:nan,inf"), outputs_of("f32:0xFFC00001,inf")), "");
  for (const char* found : {"f32:1,inf", "f32:nan,3e38", "f32:nan,-inf", "f32:nan,nan"})
    EXPECT_NE(how_they_differ(outputs_of("f32:nan,inf"), outputs_of(found), {0.9}), "") << found;
}

TEST(Agreement, WhatIsUndefinedIsExcusedOnlyWhereNothingWasWanted) {
  Outputs undefined = outputs_of("u8:9,9");
  undefined.after[0].second.undefined = "\xFF\xFF";
  EXPECT_EQ(how_they_differ(undefined, outputs_of("u8:1,2")), "");
  EXPECT_EQ(how_they_differ(outputs_of("u8:0,2"), undefined), "arg0[1] is 9, not 2 (1 of 2 elements differ)");
}

TEST(Agreement, APointerIsWhereItPointsInItsBuffer) {
  const auto with_buffer_at = [](std::uint64_t address, std::uint64_t pointer) {
    Outputs outputs = outputs_of(fmt::format("u64:{}", pointer));
    outputs.after[0].second.address = address;
    return outputs;
  };
  EXPECT_EQ(how_they_differ(with_buffer_at(4096, 4100), with_buffer_at(8192, 8196)), "");
  EXPECT_NE(how_they_differ(with_buffer_at(4096, 4100), with_buffer_at(8192, 8197)), "");
}

TEST(Agreement, LinesArePrintedInAnyOrderAndToTheirLastDigit) {
  const auto printing = [](const char* text) { return outputs_of("u8:1", text); };
  EXPECT_EQ(how_they_differ(printing("a 0.12\nb 7\n"), printing("b 7\na 0.13\n")), "");
  EXPECT_EQ(how_they_differ(printing("a 0.12\n"), printing("a 0.15\n")), "it prints 'a 0.15', not 'a 0.12'");
  EXPECT_NE(how_they_differ(printing("b 7\n"), printing("b 8\n")), "");
  EXPECT_NE(how_they_differ(printing("b\n"), printing("b\nb\n")), "");
  EXPECT_EQ(how_they_differ(printing("b\n"), printing("c\n"), {.ignored = {kPrinted}}), "");
}

}  // namespace
}  // namespace assay
