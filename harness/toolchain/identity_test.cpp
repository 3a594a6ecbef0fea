#include "toolchain/identity.h"

#include <gtest/gtest.h>

namespace assay {
namespace {

std::string identity_in(const std::string& banner) {
  Toolchain toolchain;
  read_clang_banner(banner, toolchain);
  const auto& [product, version] = toolchain.main_product();
  return join({toolchain.vendor, product, version.text(), toolchain.revision}, "|");
}

TEST(Identity, IsReadFromEachVendorsBanner) {
  EXPECT_EQ(identity_in("clang version 24.0.0git (git@example.org:llvm.git 0123abc)\nTarget: x"),
            "LLVM|llvm|24.0.0|0123abc");
  EXPECT_EQ(identity_in("Debian clang version 19.1.7 (3~deb12u1)"), "Debian|llvm|19.1.7|3~deb12u1");
  EXPECT_EQ(identity_in("Debian clang version 14.0.6"), "Debian|llvm|14.0.6|");
  EXPECT_EQ(identity_in("AMD clang version 19.0.0git (https://example.org roc-6.4.0 25133 c7fe45c)"),
            "AMD|llvm|19.0.0|c7fe45c");
  EXPECT_EQ(identity_in("Intel(R) oneAPI DPC++/C++ Compiler 2025.3.2 (2025.3.2.20260112)"),
            "Intel|dpcpp|2025.3.2|2025.3.2.20260112");
}

}  // namespace
}  // namespace assay
