#include "testing/project/nvcc_flags.h"

#include <gtest/gtest.h>

namespace assay {
namespace {

TEST(NvccCommand, EverySpellingOfAProcessorIsRead) {
  const NvccCommand command = NvccCommand::read(split(
      "-arch sm_70 -gencode arch=compute_80,code=sm_86 --generate-code=arch=compute_90a,code=[sm_90a] "
      "--gpu-architecture=compute_75 -code=sm_75 -arch=native -Xptxas -O2,-dlcm=cg -maxrregcount 32 -dc -O2",
      ' '));
  EXPECT_EQ(command.processors, (Strings{"sm_70", "sm_80", "sm_90a", "sm_75"}));
  EXPECT_EQ(command.for_ptxas, (Strings{"-O2", "-dlcm=cg", "-maxrregcount=32"}));
  EXPECT_EQ(command.flags, Strings{"-O2"});
  EXPECT_TRUE(command.is_relocatable);
  EXPECT_FALSE(NvccCommand::read({"-rdc=false"}).is_relocatable);
}

TEST(NvccToClang, WhatBearsOnTheDeviceIsCarriedOrNamed) {
  const Carried carried = nvcc_to_clang(split(
      R"(-O0 -Ia,b -isystem=c -DX=1\,2 --std c++20 -Xcompiler -fPIC,-DHOST --fmad false --prec-div=false )"
      "-Xcicc -O1 --extended-lambda -Wall -G",
      ' '));
  EXPECT_EQ(
      join(carried.flags, " "),
      "-O3 -Wno-c++11-narrowing -I a -I b -isystem c -D X=1,2 -std=c++20 -DHOST -ffp-contract=off -O0 -g");
  EXPECT_EQ(carried.dropped, (Strings{"--prec-div=false", "-Xcicc -O1"}));
}

TEST(ClangToNvcc, UnoptimisedCodeStaysSo) {
  const Carried carried =
      clang_to_nvcc(split("-O2 -O0 -I a -DX=1,2 -std=gnu++17 -mllvm -fast -Wall -target x", ' '));
  EXPECT_EQ(join(carried.flags, " "),
            R"(--expt-relaxed-constexpr --extended-lambda -I a -D X=1\,2 -std=c++17 -G)");
  EXPECT_EQ(carried.dropped, (Strings{"-mllvm", "-fast", "-target x"}));
}

}  // namespace
}  // namespace assay
