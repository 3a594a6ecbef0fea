#pragma once

#include "toolchain/product.h"

// For the products that are built on LLVM.
namespace assay {

// From the output of `clang --version`.
std::optional<Identity> read_clang_banner(const std::string& banner);

bool clang_has_assertions(const Layout& layout);

// Empty if the toolchain has no clang.
Strings clang_driver(const Toolchain& toolchain, const Strings& flags = {});

// That make clang use the GCC in this prefix, if there is one.
Strings packaged_gcc_flags(const fs::path& prefix);

// That make clang use the CUDA SDK that Assay was built with, and the GCC beside that, if there are any.
Strings pinned_cuda_flags();
Strings pinned_gcc_flags();

// Flags for each GCC that the machine has.
std::vector<Strings> ways_to_the_machines_gcc();

// With which the clangs of all these find the headers of a C++ library, as those of CUDA and HIP demand: the
// pinned one, or else their own, or else the machine's. A release of the catalog has none of its own.
std::optional<Strings> cxx_library_flags(const std::vector<Toolchain>& toolchains);

inline const Strings kClangControl{"clang_cc1", "-O2", "-emit-llvm-bc", "control.c"};

inline const FlagUse kClangFlagUse{{"-mllvm", ""}, {"-S", "empty.c"}};
inline const FlagUse kIrToolFlagUse{{""}, {"empty.ll"}};

// The first that has it, as 78 for PTX 7.8; or 0 if it is older than sm_80, or no processor of NVIDIA's.
int ptx_version_for(const std::string& processor);

// Where clang has no SDK to ask, it is told a version of PTX. These options raise that for a processor that
// needs a later one, and are empty for any other.
std::string ptx_feature_for(const std::string& processor);

}  // namespace assay
