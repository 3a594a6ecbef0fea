#include "toolchain/crashes/crash_parser.h"

#include <utility>

#include "toolchain/crashes/accounts.h"
#include "toolchain/invocation.h"

namespace assay {
namespace {

constexpr std::size_t kLongestGap = 40;
constexpr std::size_t kMostFrames = 12;
constexpr std::size_t kMostEvidence = std::size_t{128} << 10;
constexpr std::size_t kLongestMessage = 1000;

const std::string kMessages =
    R"(Assertion [`'].*' failed|Assertion failed: |UNREACHABLE executed|LLVM ERROR: |error in backend: |)"
    R"(terminate called |(?:free|malloc|realloc|munmap_chunk)\(\): \w|double free or corruption|)"
    R"(corrupted (?:size vs|double-linked)|ERROR: \w+Sanitizer|Internal Compiler Error|Illegal instruction detected: |)" +
    std::string(accounts::kInternalErrors);
const std::string kBanners =
    "PLEASE (?:submit a bug report|append the compiler)|" + std::string(accounts::kBanners);
const std::string kStages =
    R"(Running pass ['"&\xE2]|(?:Generating code for|LLVM IR generation of) declaration|Per-file LLVM IR generation|)"
    R"(parser at end of file|current parser token|\d\.?\s+(?:Code generation|Optimizer|Per-module optimization passes)(?:[^\x20\w]|$))";
const std::string kSignals =
    R"(Segmentation fault|Bus error|Illegal instruction|Trace/breakpoint trap|Floating point exception|)"
    R"(Abort trap|Aborted(?: +\(core dumped\))|died due to signal \d+|Exception Code: 0x[0-9A-Fa-f]+)";
const std::string kDriverReports =
    R"((?:unable to execute command|command failed (?:due to signal|with exit code (?:1[3-9]\d|70))))";

// The verifiers print what is wrong, and then a fatal error that says only that something was.
std::string verifier_complaint(const Strings& before) {
  static const Regex sentence(R"((\*\*\* Bad machine code: .*|[A-Z][\w-]+ [^%@]*))");
  static const Regex operand(R"(|[\s!%@<\[{-].*|(in function|label|ptr|void|i\d+|half|float|double)\b.*)");
  std::string complaint;
  for (const std::string& line : before) {
    if (sentence.matches_whole(line) && (complaint.empty() || line.ends_with('!'))) {
      complaint = line;
    } else if (!complaint.empty() && !operand.matches_whole(line)) {
      break;
    }
  }
  return complaint;
}

}  // namespace

const Regex& CrashParser::opening() {
  static const Regex pattern(replace_all(
      join({"Assertion [`'&\\xE2]", kMessages, kBanners, "Stack dump", "Program arguments:", kStages,
            kSignals, kDriverReports, accounts::kRejections, accounts::kSummaries, accounts::kEarlySignals,
            accounts::kLateSignals,
            R"(#\d{1,3} +0x[0-9a-fA-F]{8}|\(\w*\+0x[0-9a-f]+\) ?\[0x|\d +\S+ +0x0000[0-9a-f]{12} \S)"},
           "|"),
      " ", R"((?: |&nbsp;|\xC2\xA0))"));
  return pattern;
}

CrashParser::Part CrashParser::part_of(const std::string& line) {
  static const std::vector<std::pair<Regex, Part>> parts{
      // A diagnostic or a test that quotes source code is no crash.
      {Regex(R"(^\s*\d+ \| |\b(CHECK[\w-]*|SIGNATURE[\w-]*):)"), Part::kNone},
      {Regex("Program arguments:"), Part::kArguments},
      {Regex(accounts::kSummaries), Part::kSummary},
      {Regex(kMessages + "|" + accounts::kRejections), Part::kMessage},
      {Regex(accounts::kEarlySignals), Part::kBanner},
      {Regex(kBanners), Part::kBanner},
      {Regex(R"((^|[^\w ] *|\d +)Stack dump:)"), Part::kDump},
      {Regex(kStages + R"(|^\d+\.\s+\S+:\d+:\d+.*: [a-z])"), Part::kStage},
      {Regex(R"(Stack dump without symbol names|Exception Code: 0x)"), Part::kFrame},
      {Regex(kSignals + "|" + kDriverReports + "|" + accounts::kLateSignals + R"(|: Aborted$|\(Aborted\))"),
       Part::kAftermath},
  };
  for (const auto& [pattern, part] : parts) {
    if (pattern.found_in(line)) return part;
  }
  return Part::kNone;
}

bool CrashParser::begins_another(Part part, const std::string& line,
                                 const std::optional<Frame>& frame) const {
  if (part == Part::kSummary) return false;
  // A wrapper's word on the signal can overtake the compiler's own output.
  const bool is_only_a_signal = reached_ == Part::kAftermath && lines_of(crash_.evidence).size() == 1;
  if (is_only_a_signal && recent_.empty() && part != Part::kAftermath) return false;
  if (part == Part::kStage) return reached_ > part || (reached_ == part && line.starts_with("0."));
  if (part == Part::kFrame) return reached_ > part || (frames_seen_ > 1 && frame && frame->number == 0);
  return part != Part::kAftermath && part <= reached_;
}

void CrashParser::feed(std::string_view raw_line, std::size_t line_number) {
  const bool may_be_part = is_within_crash() || opening().found_in(raw_line);
  const std::string line = may_be_part ? as_printed(std::string(raw_line)) : "";
  const std::optional<Frame> frame = may_be_part ? frame_of(raw_line, line) : std::nullopt;
  const Part part = frame ? Part::kFrame : may_be_part ? part_of(line) : Part::kNone;
  if (std::exchange(awaits_panic_, false) && part == Part::kNone) {
    crash_.message = trim(line).substr(0, kLongestMessage);
    return keep(line);
  }
  if (part == Part::kNone) {
    // A fatal error may print a whole graph of nodes.
    const bool continues_message = reached_ == Part::kMessage && recent_.empty() && line.starts_with(' ');
    if (continues_message) return keep(line);
    if (is_within_crash()) read_between_parts(line);
    recent_.emplace_back(raw_line);
    if (recent_.size() <= kLongestGap) return;
    recent_.pop_front();
    if (is_within_crash()) {
      const std::deque<std::string> kept = recent_;
      finish();
      recent_ = kept;
    }
    return;
  }
  if (!is_within_crash() || begins_another(part, line, frame)) {
    Strings before = lines_before();
    finish();
    before_ = std::move(before);
    crash_.line = line_number;
  } else if (reached_ == Part::kSummary && part == Part::kMessage) {
    before_ = lines_before() + before_;
  }
  recent_.clear();
  read_part(part, line);
  if (frame) read_frame(*frame);
  if (part >= Part::kFrame && !frame) read_aftermath(line);
  keep(line);
}

std::optional<Frame> CrashParser::frame_of(std::string_view raw_line, const std::string& line) const {
  // Their numbers look like what a build tool puts before a line.
  static const Regex numbered(R"(((?:\[\d+\] |\d+: +0x).*))");
  if (auto frame = frame_in(line)) return frame;
  if (!is_within_crash() || reached_ == Part::kAftermath) return std::nullopt;
  const std::string whole = is_in_numbered_trace_ ? trim(numbered.capture(raw_line)) : "";
  return foreign_frame_in(whole.empty() ? line : whole);
}

void CrashParser::read_part(Part part, const std::string& line) {
  read_context(line);
  if (part == Part::kSummary) {
    reached_ = std::max(reached_, part);
    if (summary_.empty()) summary_ = trim(line).substr(0, kLongestMessage);
    return;
  }
  reached_ = part;
  // A program that embeds a compiler prints its own stack for any error.
  has_crashed_ |= part > Part::kMessage && (part != Part::kFrame || !is_in_numbered_trace_);
  if (part == Part::kBanner && signal_.empty()) signal_ = accounts::signal_in(line);
  if (part == Part::kMessage) read_message(line);
  if (part == Part::kStage) read_stage(line);
  if (part == Part::kArguments) {
    constexpr std::string_view kLabel = "Program arguments:";
    read_command(line.substr(line.find(kLabel) + kLabel.size()));
    has_arguments_ = true;
  }
}

// What any line in or before a crash may say. The first to say it counts.
void CrashParser::read_context(const std::string& line) {
  static const Regex pass(R"(^during \w+ pass: (\S+)|Pipeline failed while executing \[`(\w+))");
  static const Regex processor(
      R"re((?:when compiling for |target_arch = "|<arch = "|--gpu-name[= ])((?:gfx|sm_)\w+))re");
  if (host_.empty()) host_ = accounts::host_in(line);
  if (named_processor_.empty()) named_processor_ = processor.capture(line);
  if (const auto parts = pass.groups(line); parts && crash_.pass.empty()) {
    crash_.pass = parts->at(1) + parts->at(2);
    keep(line);
  }
}

Strings CrashParser::lines_before() const {
  Strings lines;
  for (auto raw = recent_.rbegin(); raw != recent_.rend(); ++raw) lines.push_back(as_printed(*raw));
  return lines;
}

void CrashParser::keep(const std::string& line) {
  if (crash_.evidence.size() < kMostEvidence) crash_.evidence += line + "\n";
}

void CrashParser::read_between_parts(const std::string& line) {
  static const Regex wrapped_symbol(R"(^\s*['"]@?([^'"]+)['"])");
  static const Regex selected_in(R"(^In function: (\S+))");
  static const Regex exception(R"(^\s*what\(\):\s*(.*))");
  read_context(line);
  is_in_numbered_trace_ |= line.ends_with("Stacktrace:") || line.ends_with("stack backtrace:");
  if (crash_.version.empty()) crash_.version = stated_version_in(line);
  if (crash_.symbol.empty()) crash_.symbol = (awaits_symbol_ ? wrapped_symbol : selected_in).capture(line);
  if (exception.found_in(line)) keep(line);
}

void CrashParser::read_message(const std::string& line) {
  static const Regex of_a_crash(kMessages);
  static const Regex message("((?:" + kMessages + "|" + accounts::kRejections + ").*)");
  static const Regex summary("Broken (function|module) found|Found \\d+ machine code errors");
  static const Regex function(R"((?:\(in function: |: in function )([^) ]+))");
  crash_.message = message.capture(line).substr(0, kLongestMessage);
  crash_.symbol = function.capture(line);
  has_crashed_ |= of_a_crash.found_in(line);
  awaits_panic_ = mentions(line, "panicked at") && line.ends_with(':');
  named_tool_ = tool_named_in(line.substr(0, line.find(": ") + 1));
  if (mentions(line, "NVVM_ERROR_") && !before_.empty())
    crash_.message = before_.front().substr(0, kLongestMessage);
  if (summary.found_in(line)) {
    if (std::string complaint = verifier_complaint(before_); !complaint.empty()) crash_.message = complaint;
    for (auto earlier = before_.rbegin(); earlier != before_.rend(); ++earlier) keep(*earlier);
  } else if (crash_.message.starts_with("UNREACHABLE") && !before_.empty()) {
    // Its text, if it has one, is on the line before.
    static const Regex text(R"([A-Za-z][^/\\`]*[^:])");
    if (!text.matches_whole(before_.front())) return;
    crash_.message = before_.front().substr(0, kLongestMessage);
    keep(before_.front());
  }
}

void CrashParser::read_stage(const std::string& line) {
  static const Regex pass(R"re(Running pass (?:'([^']*)'|"([^"]*)"))re");
  static const Regex function(R"re((?:on function|declaration|function body) ['"]@?(.*?)['"]?$)re");
  static const Regex front_end(
      "((?:Generating code for|LLVM IR generation of) declaration|Per-file LLVM IR generation|"
      "(?:parsing|instantiating) [a-z/ ]*[a-z])");
  if (const auto parts = pass.groups(line)) crash_.pass = parts->at(1) + parts->at(2);
  if (std::string stage = front_end.capture(line); !stage.empty()) crash_.stage = stage;
  if (std::string symbol = function.capture(line); !symbol.empty()) crash_.symbol = symbol;
  awaits_symbol_ = line.ends_with("on function");
}

void CrashParser::read_frame(const Frame& frame) {
  ++frames_seen_;
  awaits_symbol_ = false;
  if (named_tool_.empty()) named_tool_ = tool_named_in(frame.module);
  if (crash_.frames.size() < kMostFrames && matters(frame.function) &&
      !contains(crash_.frames, frame.function))
    crash_.frames.push_back(frame.function);
}

void CrashParser::read_aftermath(const std::string& line) {
  static const Regex signal("(" + replace_all(kSignals, R"((?: +\(core dumped\)))", "") + ")");
  if (signal_.empty()) signal_ = signal.capture(line);
  if (signal_.empty() && mentions(line, "exit code 139")) signal_ = "Segmentation fault";
  if (signal_.empty()) signal_ = accounts::signal_in(line);
  // A driver names itself, and then its job in quotes.
  if (named_tool_.empty()) named_tool_ = tool_named_in(line.substr(std::min(line.find('\''), line.size())));
  if (named_tool_.empty()) named_tool_ = tool_named_in(line);
}

void CrashParser::read_command(const std::string& command_line) {
  const Invocation invocation = Invocation::in(command_line);
  crash_.tool = invocation.tool;
  crash_.triple = invocation.triple;
  crash_.cpu = invocation.cpu;
}

// The command that a build tool or the user echoed stands in for the program's own account.
void CrashParser::read_echoed_command(const std::string& line) {
  static const Regex option(R"(\s-\w)");
  static const Regex job_of_a_driver(R"(cudafe\+\+|cicc|ptxas|nvlink)");
  const std::string tool = has_arguments_ || !option.found_in(line) ? "" : tool_named_in(line);
  const bool is_its_driver = job_of_a_driver.matches_whole(named_tool_);
  if (tool.empty() || (!named_tool_.empty() && tool != named_tool_ && !is_its_driver)) return;
  read_command(line);
  crash_.tool = is_its_driver ? named_tool_ : tool;
  has_arguments_ = true;
}

void CrashParser::finish() {
  if (is_within_crash()) {
    for (const std::string& line : before_) {
      read_context(line);
      if (crash_.version.empty()) crash_.version = stated_version_in(line);
      read_echoed_command(line);
    }
    if (crash_.tool.empty())
      crash_.tool = !named_tool_.empty() ? named_tool_ : !host_.empty() ? host_ : tool_named_in(summary_);
    if (crash_.cpu.empty()) crash_.cpu = named_processor_;
    if (crash_.version.empty()) crash_.version = implied_version_in(crash_.evidence);
    if (crash_.message.empty()) crash_.message = signal_;
    if (crash_.message.empty()) crash_.message = summary_;
    crash_.is_rejection = !has_crashed_;
    on_crash_(std::move(crash_));
  }
  *this = CrashParser(std::move(on_crash_));
}

}  // namespace assay
