#pragma once

#include <string>

#include "toolchain/toolchain.h"

// The words that REQUIRES and UNSUPPORTED may use. The list is closed, so that a misspelt one is an
// error and not a test that never runs.
namespace assay {

bool is_feature(const std::string& word);

bool has_feature(const Toolchain& toolchain, const std::string& feature);

// For "needs ...": "the nvptx back end", "LLVM 15 or later".
std::string describe_feature(const std::string& feature);

}  // namespace assay
