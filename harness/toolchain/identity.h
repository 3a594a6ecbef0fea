#pragma once

#include <string>

#include "toolchain/toolchain.h"

namespace assay {

// Asks a program of the toolchain a question that should take no time.
Completion ask(const Strings& arguments);

// Fills in vendor, products, revision and assertions from what the tools say of themselves.
// Throws Error if none says, or if they are of different LLVM versions.
void probe_identity(Toolchain& toolchain);

// The part of that which reads the output of `clang --version`.
void read_clang_banner(const std::string& banner, Toolchain& toolchain);

}  // namespace assay
