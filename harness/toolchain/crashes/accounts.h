#pragma once

#include "base/regex.h"

// How compilers other than LLVM's own tools, and the programs that embed one, tell of a failed device
// compile. Each is an expression for part of a line.
namespace assay::accounts {

// What went wrong inside a compiler.
inline constexpr const char* kInternalErrors =
    R"(LLVM error: |internal (?:compiler )?error: |Internal compiler error|thread '[^']*'(?: \(\d+\))? panicked at )";

// What a tool refused, after which it ended in order. The fault is often that of the tool before it.
inline constexpr const char* kRejections =
    R"((?:ptxas|nvlink)\b.{0,300}? (?:error|fatal) +: |sorry, unimplemented: |)"
    R"(InvalidIRError: |(?:Invalid(?:FunctionCall|Module|Instruction|BitWidth|TargetTriple)|RequiresExtension|UnimplementedOpCode): |)"
    R"(error: (?:\S+:\d+:\d+: )?(?:in function \S+ |ran out of registers|(?:local memory|stack frame size) \(\d+\) exceeds)|)"
    R"(error: (?:'\w+\.[\w.]+' op |failed to legalize operation )|error: NVVM_ERROR_|NVVM_ERROR_COMPILATION)";

// That a step failed, without why. It may come before the reason or after it.
inline constexpr const char* kSummaries =
    R"(Ptx assembly aborted|Failed to compile PTX code|PassManager::run failed|Internal Triton PTX codegen error|)"
    R"(PTXASError: |Pipeline failed while executing|NvvmError: |CUDA_ERROR_INVALID_PTX|)"
    R"(failed to (?:run translation of source executable|serialize executable)|Error invoking IREE compiler tool|)"
    R"((?:llvm-spirv|sycl-post-link|gen compiler|x86_64 compiler|amdgcn-link|ptxas) command failed with exit code (?:\d\d?|255)\b|)"
    R"(mkoffload: fatal error: )";

// A signal, where its name comes before the frames.
inline constexpr const char* kEarlySignals =
    R"(signal (?:\d+ )?\([\d.-]+\): [A-Z]|rustc interrupted by SIG|Fatal Python error: (?:Seg|Abort|Bus|Ill|Float))";

// A signal, in other words than the shell's.
inline constexpr const char* kLateSignals =
    R"(died with status 0x[0-9A-F]+|\(signal: \d+, SIG[A-Z]+|terminated by (?:segmentation violation|unknown signal))";

inline constexpr const char* kBanners = "Please report issues to \\S*iree";

// The program whose output this line must be part of, or "".
std::string host_in(const std::string& line);

// As a shell would name it: "Segmentation fault" for SIGSEGV. Or "".
std::string signal_in(const std::string& line);

}  // namespace assay::accounts
