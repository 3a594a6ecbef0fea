#pragma once

#include "base/process.h"
#include "toolchain/crashes/crash.h"

namespace assay {

// What came of a CompileJob.
struct Attempt {
  enum class Result : std::uint8_t { kPass, kFail, kUnsupported };

  Result result = Result::kUnsupported;
  std::string detail;  // One line: how it failed, or why it says nothing.
  std::string output;  // As a case's signatures would see it.

  Completion completion;
  bool rejects_input = false;  // It is unsupported for an ordinary error, which may be the compiler's fault.

  bool passed() const { return result == Result::kPass; }
  bool failed() const { return result == Result::kFail; }
  bool shows(const Signature& signature) const;
  std::string result_name() const;
};

// The one way to run a compiler, or a script that calls one: in a controlled environment, with the
// judges on PATH, and under limits.
struct CompileJob {
  Strings arguments;
  Limits limits;
  fs::path scratch;          // For its temporary files.
  fs::path folder;           // To run it in, if not the current one.
  fs::path output;           // If one is named, the job has failed unless it writes that.
  Signature symptom;         // If not empty, a failure wherever it shows.
  Environment settings;      // Beyond those that are kept of the user's.
  fs::path programs;         // A folder that comes before the judges on PATH.
  double seconds_spent = 0;  // Of the limit, by earlier steps of the same work.

  // Throws Error if it fails for a fault of the machine, such as a full disk, or is killed by another.
  Attempt run() const;
  Command command() const;
};

// "hang", "crash" or "rejects-valid", from an Attempt's output.
std::string kind_of_failed_compile(const std::string& output);

inline constexpr Limits kQuestionLimits{.seconds = 30, .megabytes = 4096};

// Throws Error if a failed program's output, or a folder that it wrote to, shows a fault of the machine.
// Not every tool says why it could not write, so the disk is asked too.
void rule_out_the_machine(const std::string& output, const std::vector<fs::path>& folders);

// Throws Error if the output says that a program, or a library of its, was not found. To `run` that is a
// refusal, since a sweep or a bisection has to go on past such a release.
void rule_out_a_false_start(const std::string& output);

// Asks a program a question that should take no time.
Completion ask(const Strings& arguments);

// The part of the user's environment that compilers and devices need. The rest (CPATH, a locale,
// CCC_OVERRIDE_OPTIONS) could change a verdict.
Environment controlled_environment();

}  // namespace assay
