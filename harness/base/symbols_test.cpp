#include "base/symbols.h"

#include <gtest/gtest.h>

namespace assay {
namespace {

TEST(Symbols, AStaticOneHasTheSameNameInEveryCompile) {
  for (const char* symbol : {"_ZL4fillPi", "_ZL4fillPi__intern__9c3f01ab", "_ZL4fillPi.intern.77e1",
                             "__nv_static_25__6a1b2c3d_4_a_cu_8f0e1d2c__ZL4fillPi"})
    EXPECT_EQ(readable_name(symbol), "fill(int*)") << symbol;
}

TEST(Symbols, ParametersAreSplitOutsideBrackets) {
  EXPECT_EQ(parameter_types("(anonymous namespace)::k<a(b), 2>(Pair<int, int>*, void (*)(int, int), float)"),
            (Strings{"Pair<int, int>*", "void (*)(int, int)", "float"}));
  EXPECT_EQ(parameter_types("k()"), Strings{});
  EXPECT_EQ(parameter_types("plain"), std::nullopt);
}

TEST(Symbols, ANameMeansTheKernelsThatItFitsBest) {
  const Strings symbols{"_Z4fillPi", "_Z4fillPf", "_ZN2io4fillEPi", "_Z6refillPi", "_ZN2io4copyILi2EEEvPi"};
  EXPECT_EQ(symbols_named("fill", symbols), (Strings{"_Z4fillPi", "_Z4fillPf"}));
  EXPECT_EQ(symbols_named("fill(float *)", symbols), Strings{"_Z4fillPf"});
  EXPECT_EQ(symbols_named("io::fill", symbols), Strings{"_ZN2io4fillEPi"});
  EXPECT_EQ(symbols_named("copy", symbols), Strings{"_ZN2io4copyILi2EEEvPi"});
  EXPECT_EQ(symbols_named("copy<3>", symbols), Strings{});
}

}  // namespace
}  // namespace assay
