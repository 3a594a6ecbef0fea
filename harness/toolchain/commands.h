#pragma once

#include <map>
#include <string>

#include "toolchain/toolchain.h"

namespace assay {

// Every command that a RUN line may call, whether or not a given toolchain has it.
inline const Strings kCommandNames{"clang", "clang_cc1", "cuda",     "hip",       "sycl",
                                   "llc",   "opt",       "llvm-as",  "llvm-link", "llvm-spirv",
                                   "nvcc",  "ptxas",     "libspirv", "cuda-sdk",  "sycl-env"};

// Those that this toolchain has, with the flags that keep the machine around it (configuration
// files, an installed CUDA or ROCm, the system's GCC) from changing what it does.
std::map<std::string, Strings> build_commands(const Toolchain& toolchain);

// The nvcc of the CUDA SDK that is among the judges.
std::optional<Strings> pinned_nvcc();

}  // namespace assay
