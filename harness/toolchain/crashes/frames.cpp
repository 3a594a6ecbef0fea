#include "toolchain/crashes/frames.h"

#include "base/regex.h"
#include "base/symbols.h"

namespace assay {
namespace {

// "name (module+0x12)", "name file.cpp:1:2", or a debugger's "name (arguments) at file.cpp:1".
Frame symbolised_frame(std::string text) {
  static const Regex build_id(R"( \(BuildId: \w+\)$)");
  static const Regex module(R"((?:^| )\(((?:[A-Za-z]:\\|[^ ()]).*)\+0x[0-9a-fA-F]+\)$)");
  static const Regex source(R"((^| )(at |from )?([A-Za-z]:\\.*|[^ ()]+):\d+(:\d+)?$| from \S+$)");
  static const Regex windows_module(R"((?i)\.(dll|exe|pyd)$)");
  Frame frame;
  text = build_id.replace_all(text, "");
  // The last "(" that follows a space: both names and Windows paths have others.
  const std::size_t drive = text.rfind(":\\");
  const std::size_t open = text.rfind(" (", drive);
  const std::size_t start = open == std::string::npos ? 0 : open;
  frame.module = module.capture(std::string_view(text).substr(start));
  frame.function = trim(frame.module.empty() ? source.replace_all(text, "") : text.substr(0, start));
  // Without debug information Windows gives the nearest export, however far away that is.
  if (windows_module.found_in(frame.module) && !mentions(frame.function, "::")) frame.function.clear();
  return frame;
}

std::optional<Frame> raw_frame_in(const std::string& line) {
  static const Regex symbolised(R"(#(\d+) +0x[0-9a-fA-F]+(?: in)? *(.*))");
  static const Regex by_dladdr(R"((?:^|\s)(\d+) +(\S+) +0x[0-9a-f]{8,16}(?: +(.*?))?(?: \+ \d+)?$)");
  static const Regex by_glibc(R"((\S+)\(([^()+\s]*)(?:\+0x[0-9a-f]+)?\) ?\[0x[0-9a-f]+\]$)");
  static const Regex by_dbghelp(R"(0x[0-9A-F]{8,16},? [^,]*\)(?:, (.*?)\(\) \+ 0x[0-9A-F]+ bytes?\(s\))?)");
  if (const auto parts = symbolised.groups(line)) {
    Frame frame = symbolised_frame(parts->at(2));
    frame.number = parse_number<int>(parts->at(1));
    return frame;
  }
  if (const auto parts = by_dladdr.groups(line))
    return Frame{parse_number<int>(parts->at(1)), parts->at(3), parts->at(2)};
  if (const auto parts = by_glibc.groups(line)) return Frame{{}, parts->at(2), parts->at(1)};
  if (const auto parts = by_dbghelp.groups(line)) return Frame{{}, parts->at(1), ""};
  return std::nullopt;
}

// What is left outside all brackets.
std::string outside_brackets(const std::string& function) {
  std::string outside;
  int depth = 0;
  for (const char letter :
       replace_all(replace_all(function, "decltype(auto) ", ""), "(anonymous namespace)::", "")) {
    if (letter == '(' && depth == 0) break;
    if (letter == '<') ++depth;
    if (depth == 0) outside += letter;
    if (letter == '>' && depth > 0) --depth;
  }
  return trim(outside);
}

}  // namespace

std::optional<Frame> frame_in(const std::string& line) {
  static const Regex nameless(R"(\?\?.*|0x[0-9a-f]+|<unknown.*)");
  if (!mentions(line, "0x") || mentions(line, "died with status")) return std::nullopt;
  auto frame = raw_frame_in(line);
  if (frame) frame->function = nameless.matches_whole(frame->function) ? "" : demangle(frame->function);
  return frame;
}

std::optional<Frame> foreign_frame_in(const std::string& line) {
  static const std::vector<Regex> forms{
      Regex(R"(^\s*\[\d+\] +([\w#!(]\S*(?:\(.*\))?|top-level scope|macro expansion)(?: at \S+:\d+.*)?$)"),
      Regex(R"(^(\S+) at \S+(?: \(unknown line\)|\.(?:jl|c|cpp|h):\d+(?: \[inlined\])?)$)"),
      Regex(R"(^\s*\d+: +0x[0-9a-f]+ - (.+)$)"),
      Regex(R"(^0x[0-9a-f]{5,16} ([\w~][^=]*)$)"),
  };
  const std::string function = first_capture(forms, line);
  return function.empty() ? std::nullopt : std::optional(Frame{.function = demangle(function)});
}

bool matters(const std::string& function) {
  static const Regex plumbing(join(
      {
          R"(llvm::sys::.*|.*SignalHandler.*|.*CrashRecoveryContext.*|HandleAbort|.*LLVMErrorHandler)",
          R"(llvm::(report_\w+_error|report_fatal_error|reportFatal\w+|llvm_unreachable_internal))",
          R"(_*(GI_+)?(restore_rt|sigaction|sigtramp|pthread_kill\w*|raise|gsignal|abort\w*|w?assert\w*|err|nl_load_domain))",
          R"(_*(libc_\w+|start|cxa_\w+|int_(free|malloc)\w*|asan\w*|sanitizer\w*|scrt_\w+)|main|\w+_main|malloc_printerr|c?free)",
          R"(llvm::(cast|dyn_cast|isa|cast_or_null|dyn_cast_or_null|isa_impl\w*::\w+|(\w*Cast(Info|IsPossible|Failed|IfPossible)|cast_convert_val)::\w+)|std::.*|__gnu_cxx::.*)",
          R"(llvm::(\w+::)*\w*(PassManager\w*|PassModel|PassAdaptor|MachineFunctionPass)::\w+|\w*PassManager::\w+)",
          R"(clang::([eE]mitBackendOutput|ParseAST|Execute\w+|\w+::(Execute\w*|HandleTranslationUnit))|ExecuteCC1Tool)",
          R"(handle_error|scope|expansion|#\S*|i?jl_\w+|crash_signal|fancy_abort|internal_error|core::panicking::.*)",
          R"(EmitAssemblyHelper::\w+|clang::driver::.*|compileModule|call_init|BaseThreadInitThunk|RtlUserThreadStart)",
      },
      "|"));
  static const Regex clone(R"(\.cold.*)");
  const Strings words = split(clone.replace_all(outside_brackets(function), ""), ' ');
  return !words.empty() && !plumbing.matches_whole(words.back());
}

std::string bare_name(const std::string& function) {
  static const Regex last_word(R"((\w+)\W*$)");
  return last_word.capture(outside_brackets(function));
}

}  // namespace assay
