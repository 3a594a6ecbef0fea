#include "workflows/compile_time/pass_names.h"

#include <gtest/gtest.h>

namespace assay {
namespace {

// What is not mangled is taken as demangled already.
TEST(PassNames, AFunctionLosesItsTypesAndKeepsItsOperators) {
  const auto name = [](const char* function) { return role_of_function(function).name; };
  EXPECT_EQ(name("bool llvm::DenseMap<int, std::pair<a, b> >::find<int>(int const&) const"),
            "DenseMap::find");
  EXPECT_EQ(name("(anonymous namespace)::Chain::operator<(Chain const&) const"), "Chain::operator<");
  EXPECT_EQ(name("walk(int)::{lambda(int)#1}::operator()(int) const"), "walk::{lambda#1}::operator()");
  EXPECT_EQ(name("operator new(unsigned long)"), "operator new");
  EXPECT_EQ(name("_ZN4llvm3FooIiE3barEv.part.0"), "Foo::bar");
}

TEST(PassNames, APassHasOneNameInBothManagers) {
  const auto pass = [](const char* function) { return role_of_function(function).pass; };
  EXPECT_EQ(pass("(anonymous namespace)::SinkLegacyPass::runOnFunction(llvm::Function&)"), "Sink");
  EXPECT_EQ(pass("llvm::SinkPass::run(llvm::Function&, llvm::AnalysisManager<llvm::Function>&)"), "Sink");
  EXPECT_EQ(pass("llvm::detail::PassModel<llvm::Function, llvm::SinkPass, "
                 "llvm::AnalysisManager<llvm::Function>>::run("
                 "llvm::Function&, llvm::AnalysisManager<llvm::Function>&)"),
            "Sink");
  EXPECT_EQ(pass("llvm::Worklist::run(int)"), "");
  EXPECT_TRUE(role_of_function("llvm::FPPassManager::runOnFunction(llvm::Function&)").calls_passes);
}

}  // namespace
}  // namespace assay
