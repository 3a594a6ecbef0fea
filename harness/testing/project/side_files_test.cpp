#include "testing/project/side_files.h"

#include <gtest/gtest.h>

#include "base/error.h"
#include "base/shell.h"

namespace assay {
namespace {

std::string harmless(const std::string& flags, bool for_nvcc = false,
                     const fs::path& folder = "/nonexistent") {
  return join(without_side_files(shell_words(flags), folder, for_nvcc), " ");
}

TEST(SideFiles, OrdinaryFlagsStand) {
  const std::string flags =
      "-O2 -g -DM=1 -I keep -fopenmp -objcmt-atomic-property -Wp,-DA,-UB -Wa,--noexecstack -time "
      "-Xclang -mllvm -Xclang -optimize-regalloc -Xarch_host -fPIC -gsplit-dwarf=single -fprofile-use=x "
      "@absent";
  EXPECT_EQ(harmless(flags), flags);
}

TEST(SideFiles, WhatIsHandedOnIsFilteredWithItsCarrier) {
  EXPECT_EQ(harmless("-Wp,-DA,-MMD,x.d,-DB -O1 -Wp,-MD -Wp,y.d -Wa,-adhln=x.lst,--MD,z.d"),
            "-Wp,-DA,-DB -O1");
  EXPECT_EQ(harmless("-Xpreprocessor -MD -Xpreprocessor x.d -Xclang -dependency-file -Xclang x.d -O1"),
            "-O1");
  EXPECT_EQ(harmless("-Xclang -mllvm -Xclang -info-output-file=x -Xarch_device -fstack-usage -mllvm=-stats"),
            "-mllvm -stats");
}

TEST(SideFiles, NvccHasSpellingsOfItsOwn) {
  EXPECT_EQ(harmless("--keep --keep-dir k -odir=o -time t.csv -clean --dependency-output x.d -dc", true),
            "-dc");
  EXPECT_EQ(harmless(R"(-Xcompiler=-fPIC,-MMD,-MF -Xcompiler 'x.d -Wp\,-MD\,y.d\,-DA')", true),
            R"(-Xcompiler -fPIC -Xcompiler -Wp\,-DA)");
}

TEST(SideFiles, ResponseFilesAreReadAtAnyDepth) {
  const TemporaryFolder folder;
  write_scratch(folder.path() / "outer", "-DA @inner -MF");
  write_scratch(folder.path() / "inner", "-MD\r\n'-DB=1 2'");
  write_scratch(folder.path() / "sub/my.cfg", "# -DC\n-I<CFGDIR> -save-temps");
  write_scratch(folder.path() / "loop", "@loop");
  EXPECT_EQ(harmless("@outer x.d -optf inner,inner", true, folder.path()), "-DA -DB=1 2 -DB=1 2 -DB=1 2");
  EXPECT_EQ(harmless("--config sub/my.cfg", false, folder.path()), "-I" + (folder.path() / "sub").string());
  EXPECT_THROW(harmless("@loop", false, folder.path()), Error);
}

}  // namespace
}  // namespace assay
