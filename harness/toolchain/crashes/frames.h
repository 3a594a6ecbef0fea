#pragma once

#include <optional>
#include <string>

// Stack frames as LLVM, the C library, debuggers and sanitisers print them on Linux, macOS and Windows.
namespace assay {

struct Frame {
  std::optional<int> number;
  std::string function;  // Demangled; "" if the frame has no name, or one that cannot be trusted.
  std::string module;
};

std::optional<Frame> frame_in(const std::string& line);

// Of Julia, rustc or GCC. These look too much like other text to be taken for frames outside a crash.
std::optional<Frame> foreign_frame_in(const std::string& line);

// Not one of the signal handler, the way to abort(), a failed cast or the pass manager.
bool matters(const std::string& function);

// Without scope, template arguments and parameters, which leaves a word that the mangled name has too.
std::string bare_name(const std::string& function);

}  // namespace assay
