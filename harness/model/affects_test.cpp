#include "model/affects.h"

#include <gtest/gtest.h>

#include "base/error.h"

namespace assay {
namespace {

bool affects(const char* ranges, const char* product, const char* version) {
  return Affects::parse(ranges).includes({{product, Version::parse(version).value()}});
}

TEST(Affects, BoundsCompareAsManyPartsAsTheyHave) {
  EXPECT_TRUE(affects("llvm >=21 <22", "llvm", "21.1.8"));
  EXPECT_FALSE(affects("llvm >=21 <22", "llvm", "22.0.0"));
  EXPECT_FALSE(affects("llvm >=21 <22", "llvm", "20.1.8"));
  EXPECT_TRUE(affects("llvm <=21", "llvm", "21.1.8"));
  EXPECT_FALSE(affects("llvm >21", "llvm", "21.1.8"));
  EXPECT_TRUE(affects("llvm =21.1", "llvm", "21.1.8"));
  EXPECT_TRUE(affects("llvm < 21.1.10", "llvm", "21.1.8"));
}

TEST(Affects, ProductsAreKeptApart) {
  EXPECT_FALSE(affects("llvm >=21", "dpcpp", "2025.3.2"));
  EXPECT_TRUE(affects("llvm >=21, dpcpp >=2025.3", "dpcpp", "2025.3.2"));
  EXPECT_FALSE(affects("none", "llvm", "21.1.8"));
}

TEST(Affects, AnUnreleasedBuildHasOnlyTheOpenBugs) {
  const Products main{{"dpcpp", Version::unreleased()}};
  EXPECT_TRUE(Affects::parse("dpcpp >=2025.3").includes(main));
  EXPECT_FALSE(Affects::parse("dpcpp <2026").includes(main));
}

TEST(Affects, TheFixIsTheEndOfTheToolchainsOwnRange) {
  const Products llvm21{{"llvm", Version::parse("21.1.8").value()}};
  EXPECT_EQ(Affects::parse("dpcpp <2025, llvm <15, llvm >=21 <23").first_fix(llvm21), "llvm 23");
  EXPECT_EQ(Affects::parse("llvm <=21").first_fix(llvm21), "the llvm after 21");
  EXPECT_EQ(Affects::parse("llvm <15, llvm >=21").first_fix(llvm21), "");
}

TEST(Affects, ARangeMayHoldOnlyForBuildsWithAssertions) {
  const Affects ranges = Affects::parse("llvm >=19 <21 with assertions, llvm >=22");
  const auto llvm = [](const char* version) { return Products{{"llvm", Version::parse(version).value()}}; };
  EXPECT_TRUE(ranges.includes(llvm("19.1.7"), true));
  EXPECT_FALSE(ranges.includes(llvm("19.1.7"), false));
  EXPECT_FALSE(ranges.includes(llvm("21.1.8"), true));
  EXPECT_TRUE(ranges.includes(llvm("22.1.0"), true));
  EXPECT_EQ(ranges.first_fix(llvm("19.1.7"), true), "llvm 21");
}

TEST(Affects, MistakesAreRefused) {
  for (const char* text :
       {"", "lvm >=21", "llvm 21", "llvm =>21", "llvm >=21.x", "llvm >=22 <21", "llvm >=22 <22", "none, llvm",
        ">=21", "llvm >=99999999999", "with assertions", "llvm with", "llvm with assertions >=19"}) {
    EXPECT_THROW(Affects::parse(text, {"llvm"}), Error) << text;
  }
}

}  // namespace
}  // namespace assay
