#include "toolchain/compile_job.h"

#include <sys/statvfs.h>

#include "base/error.h"
#include "base/installation.h"
#include "model/outcome.h"
#include "toolchain/crashes/log.h"

namespace assay {
namespace {

// llc only warns of a processor that it lacks, and compiles for another.
const std::string kOtherProcessor = "is not a recognized processor";
const std::string kOlderPtx = R"(PTX version [\d.]+ does not support target)";
const std::string kMissingHelper =
    R"(unable to execute command: (?:Executable "|posix_spawn failed: No such file))";

// A reader of bitcode may give up with a fatal error.
const std::string kUnreadable =
    R"(Producer: 'LLVM|Invalid (?:record|bitcode)|Unknown attribute kind|[Oo]paque pointers are only supported)";

// The line in which a compiler says that it did not get as far as trying, or "". Few of those go with
// a crash or a hang.
std::string refusal_in(const std::string& output, bool has_ended_in_order) {
  static const Regex before_a_crash(join({kOtherProcessor, kOlderPtx, kMissingHelper, kUnreadable}, "|"));
  static const Regex any(join(
      {
          kOtherProcessor,
          kOlderPtx,
          kMissingHelper,
          kUnreadable,
          R"(unknown target (?:CPU|triple)|[Uu]nsupported (?:CUDA |HIP |offload )?gpu arch|invalid offload arch)",
          R"(is not defined for option '(?:gpu-(?:architecture|name|code)|arch)|bad value .* for .-m(?:arch|isa)=|unrecognized argument in option .-m)",
          R"([Ii]nvalid target (?:'|ID)|unable to get target|No available targets|unable to create target)",
          R"(Unknown command line argument|unknown (?:\w+ )?(?:argument|pass)|unsupported option|Unknown option)",
          R"(Cannot find option named|invalid value '|language not recognized|output is (?:not|only) supported)",
          R"(input module (?:is broken|cannot be verified)|does not verify|invalid LLVM IR input|Invalid input module)",
          R"(Could not open input file|[Nn]o such file or directory|%\w+ needs -mtriple)",
      },
      "|"));
  // These may hold any words.
  static const Regex quotation(R"(Assertion|UNREACHABLE|Program arguments:|warning:|^\s*\d* \| )");
  const Regex& refusal = has_ended_in_order ? any : before_a_crash;
  for (const std::string& line : refusal.found_in(output) ? lines_of(output) : Strings{}) {
    if (refusal.found_in(line) && !quotation.found_in(line)) return line;
  }
  return "";
}

// A parser's error has a place in the input, and then echoes that line with a mark below it.
// FileCheck's does too, and is a failure.
std::string syntax_error_in(const std::string& output) {
  static const Regex error(R"((?m)^(.*:\d+:\d+: (?:fatal )?error: .*)\n.*\n[ \t|~]*\^)");
  static const Regex not_of_a_parser(
      "not found in input|found in input|in function |is not on the line after");
  const std::string line = error.capture(output);
  return not_of_a_parser.found_in(line) ? "" : line;
}

// A driver tells of its job's death in words, and ends with a status of its own.
void rule_out_a_kill(const Completion& done) {
  static const Regex account(
      R"((?m)(?:unable to execute command|^error): (?:Killed|Terminated)$|died due to signal (?:9|15)\b|)"
      R"((?:Killed|Terminated) signal terminated program|was killed from outside)");
  if (done.was_killed_by_another() || account.found_in(done.output))
    throw Error("a program was killed from outside, perhaps for lack of memory");
}

}  // namespace

std::string kind_of_failed_compile(const std::string& output) {
  return mentions(output, "assay: killed at the") ? "hang" : crash_in(output) ? "crash" : "rejects-valid";
}

void rule_out_a_false_start(const std::string& output) {
  static const Regex unstartable(
      R"((?m)^(.*(?:: command not found|: error while loading shared libraries: .*))$)");
  if (const std::string line = unstartable.capture(output); !line.empty())
    throw Error("a program did not start: {}", line);
}

void rule_out_the_machine(const std::string& output, const std::vector<fs::path>& folders) {
  static const Regex complaint(
      "(?m)^(.*(?:No space left on device|Disk quota exceeded|Read-only file system|Input/output error|"
      "Too many open files in system|fork: (?:retry: )?Resource temporarily unavailable).*)$");
  constexpr std::size_t kLongest = 300;
  constexpr std::uint64_t kLeastRoom = std::uint64_t{1} << 20;
  if (const std::string line = complaint.capture(output); !line.empty())
    throw Error("this machine is at fault: {}", line.substr(0, kLongest));
  for (const fs::path& folder : folders) {
    struct statvfs disk{};
    if (statvfs(folder.c_str(), &disk) != 0 || disk.f_blocks == 0) continue;
    if (disk.f_bavail * disk.f_frsize < kLeastRoom || (disk.f_files > 0 && disk.f_favail == 0))
      throw Error("this machine is at fault: the disk of {} is full", folder.string());
  }
}

Environment controlled_environment() {
  static const Regex kept(
      R"(PATH|HOME|XDG_CACHE_HOME|LD_LIBRARY_PATH|\w+SAN_(OPTIONS|SYMBOLIZER_PATH)|\w+_VISIBLE_DEVICES|)"
      R"(ROCM_PATH|ONEAPI_DEVICE_SELECTOR|(ASSAY|OCL_ICD|POCL|HSA)_\w+)");
  Environment environment = current_environment();
  std::erase_if(environment, [](const auto& variable) { return !kept.matches_whole(variable.first); });
  environment["LC_ALL"] = "C";
  // Symbolising one stack trace takes seconds, and depends on what else is installed.
  environment["LLVM_DISABLE_SYMBOLIZATION"] = "1";
  return environment;
}

Command CompileJob::command() const {
  Command call{arguments, controlled_environment(), folder, limits};
  call.waits_for_cpu = true;
  if (limits.seconds > 0) call.limits.seconds = std::max(limits.seconds - seconds_spent, 1e-3);
  if (!scratch.empty()) call.environment["TMPDIR"] = scratch;
  for (const auto& [name, value] : settings) call.environment[name] = value;
  for (const fs::path& first : {installation::judges(), programs}) {
    if (!first.empty()) call.environment["PATH"].insert(0, first.string() + ":");
  }
  return call;
}

Completion ask(const Strings& arguments) { return run(CompileJob{arguments, kQuestionLimits}.command()); }

Attempt CompileJob::run() const {
  using Result = Attempt::Result;
  constexpr std::size_t kLongestDetail = 200;
  if (!output.empty()) fs::remove(output);
  const Completion done = assay::run(command());
  const bool is_idle = done.succeeded() && !output.empty() && (!fs::exists(output) || fs::is_empty(output));
  const std::string ending = is_idle ? "error: the compiler wrote no output" : describe_ending(done, limits);
  Attempt attempt{.output = fmt::format("{}\nassay: {}\n", trim(done.output), ending), .completion = done};
  const auto conclude = [&](Result result, const std::string& detail) {
    attempt.result = result;
    attempt.detail = printable(first_line(trim(detail)).substr(0, kLongestDetail));
    return attempt;
  };
  if (done.succeeded() && !is_idle && !mentions(done.output, kOtherProcessor))
    return conclude(Result::kPass, "");
  if (done.ending == Ending::kExited) {
    rule_out_a_kill(done);
    rule_out_the_machine(done.output, {scratch, folder, output.parent_path()});
  }
  if (is_idle) return conclude(Result::kFail, ending);
  const auto crash = crash_in(attempt.output);
  const std::string refusal = refusal_in(done.output, !crash && done.ending == Ending::kExited);
  if (!refusal.empty()) return conclude(Result::kUnsupported, refusal);
  if (done.succeeded()) return conclude(Result::kPass, "");
  if (done.ending != Ending::kExited) return conclude(Result::kFail, ending);
  if (crash) {
    const std::string place = crash->pass.empty() ? crash->stage : crash->pass;
    return conclude(Result::kFail, (crash->message.empty() ? gist_of(attempt.output) : crash->message) +
                                       (place.empty() ? "" : fmt::format(" [{}]", place)));
  }
  const std::string syntax_error = attempt.shows(symptom) ? "" : syntax_error_in(done.output);
  attempt.rejects_input = !syntax_error.empty();
  if (attempt.rejects_input) return conclude(Result::kUnsupported, syntax_error);
  return conclude(Result::kFail, gist_of(attempt.output));
}

bool Attempt::shows(const Signature& signature) const {
  return !signature.empty() && Bug{.signatures = {signature}}.shows_in(output);
}

std::string Attempt::result_name() const { return passed() ? "pass" : failed() ? "fail" : "unsupported"; }

}  // namespace assay
