#include "toolchain/crashes/crash.h"

#include "base/symbols.h"
#include "toolchain/crashes/frames.h"

namespace assay {
namespace {

constexpr const char* kAnything = "{{.*}}";

// An assertion's condition, and a fatal error without the words that each tool puts before it.
std::string core_of(const std::string& message) {
  static const std::vector<Regex> forms{
      Regex(R"(^Assertion [`'](.*)' failed)"),
      Regex(R"(^Assertion failed: \((.*)\), function )"),
      Regex(R"(^Assertion failed: (.*), file )"),
      Regex(R"(^(?:LLVM ERROR|LLVM error|error in backend|internal (?:compiler )?error): (.*))"),
      Regex(R"(^(?:ptxas|nvlink)\b.*? (?:error|fatal) +: (.*))"),
  };
  const std::string core = first_capture(forms, message);
  return core.empty() ? message : core;
}

std::string pattern_of(const std::string& message, const std::string& symbol) {
  // These two go on to print an instruction, whose operands change as the input shrinks.
  static const Regex node(R"(^Cannot select: \S+ (\S+ = [\w:]+))");
  static const Regex generic_instruction(R"(^((?:unable to \w+ instruction|cannot select):).*?\b(G_\w+))");
  static const Regex place(R"( \(in function.*)");
  static const Regex variable(R"(0x[0-9a-fA-F]+|[%@][\w.$]+|\b\d{3,}\b|\S*[/\\]\S*\.\w+\S*|\{\{|\}\})");
  static const Regex runs(R"(\x01(\W*\x01)+)");
  static const Regex ends(R"(^\x01|\W*\x01\W*$)");
  // Where clang runs its front end in the driver's process, it gives only the number.
  if (message == "Segmentation fault") return "{{Segmentation fault|exit code 139}}";
  std::string core = place.replace_all(core_of(message), "");
  if (core.starts_with("Cannot select: intrinsic %llvm.")) return core;
  if (const auto parts = node.groups(core))
    return fmt::format("Cannot select: {}{}", kAnything, parts->at(1));
  if (const auto parts = generic_instruction.groups(core))
    return fmt::format("{} {}{}", parts->at(1), kAnything, parts->at(2));
  if (!symbol.empty()) core = replace_all(core, "'" + symbol + "'", "'\x01'");
  core = runs.replace_all(variable.replace_all(core, "\x01"), "\x01");
  return replace_all(trim(ends.replace_all(core, "")), "\x01", kAnything);
}

}  // namespace

std::string Crash::function() const { return demangle(symbol); }

Signature Crash::signature() const {
  Signature parts;
  if (std::string pattern = pattern_of(message, symbol); !pattern.empty()) parts.push_back(pattern);
  if (is_distinctive(join(parts, " "))) return parts;
  if (!pass.empty() && !mentions(evidence, "Running pass")) return parts + Strings{pattern_of(pass, "")};
  if (!pass.empty()) return parts + Strings{fmt::format(R"(Running pass {{{{.}}}}{})", pattern_of(pass, ""))};
  if (!stage.empty()) return parts + Strings{stage};
  if (!frames.empty() && !bare_name(frames.front()).empty()) parts.push_back(bare_name(frames.front()));
  return parts;
}

std::string Crash::fingerprint() const {
  const Signature parts = signature();
  // A message that says what went wrong needs no frame, and a log that was cut short has none.
  const bool needs_frame = !frames.empty() && !is_distinctive(core_of(message));
  return join(parts + Strings{pass, needs_frame ? bare_name(frames.front()) : ""}, "\n");
}

bool is_distinctive(const std::string& text) {
  static const Regex commonplace(join(
      {
          R"(Segmentation fault|Bus error|Aborted|Illegal instruction|Trace/breakpoint trap|Floating point exception)",
          R"(exit code \d+|Exception Code: \w+|killed at the \w+ limit|Broken (function|module) found)",
          R"((free|malloc|realloc|munmap_chunk)\(\): [a-z ]+|double free[^\n]*|corrupted [a-z .-]+)",
          R"([^\n]*(isa<> used on a null pointer|argument of incompatible type|dyn_cast on a non-existent value)[^\n]*)",
          R"([^\n]*(idx < size\(\)|Index < Length|[Ii]ndex out of range|isOpaqueOrPointeeTypeMatches)[^\n]*)",
          R"(Instruction does not dominate all uses|Call parameter type does not match function signature)",
          R"((\w+ )?(DAG->DAG Pattern Instruction Selection|Assembly Printer|Pass Manager)|InstructionSelect)",
          R"([Uu]nsupported (library call operation|libcall legalization)|Invalid bitcast)",
          R"(Module Verifier|Early CSE|Running pass|(on|in) function)",
          R"((Per-file )?LLVM IR generation( of)?|Generating code for|declaration|sycl-post-link|llvm-spirv)",
      },
      "|"));
  static const Regex word("[A-Za-z]{3}");
  return word.found_in(commonplace.replace_all(text, ""));
}

}  // namespace assay
