#pragma once

#include <csignal>
#include <cstdint>
#include <map>

#include "base/files.h"
#include "base/text.h"

// Runs programs that may crash, hang, flood their output or eat the machine.
//
// One command runs at a time in a process; lit provides the parallelism. That keeps the promise
// simple: when run() returns or throws, nothing that the command started is left.
namespace assay {

using Environment = std::map<std::string, std::string>;

Environment current_environment();

// Zero is no limit.
struct Limits {
  double seconds = 0;
  // Resident memory of the whole tree, sampled. A limit on address space would be exact, but
  // sanitised compilers and GPU drivers reserve terabytes.
  std::uint64_t megabytes = 0;
};

// Which of a command's streams go straight to the user.
enum class Streams : std::uint8_t { kCapture, kShowErrors, kShowBoth };

struct Command {
  Strings arguments;  // The first is looked up on this process's PATH.
  Environment environment = current_environment();
  fs::path folder;
  Limits limits;
  Streams streams = Streams::kCapture;
  std::function<void(const std::string&)> on_line;  // Sees the output as it comes.
  // Past the time limit it may go on while it is ready to run, until it has had that much CPU time.
  // So a busy machine does not make a hang of it.
  bool waits_for_cpu = false;
};

enum class Ending : std::uint8_t { kExited, kOutOfTime, kOutOfMemory };

inline constexpr int kSignalBase = 128;

struct Completion {
  Ending ending = Ending::kExited;
  int status = 0;      // As a shell gives it: kSignalBase + N after signal N.
  std::string output;  // Both streams; of a flood, the start and the end.
  double wall_seconds = 0;
  double cpu_seconds = 0;
  double peak_bytes = 0;  // Resident, of the largest process in the tree.

  bool succeeded() const { return ending == Ending::kExited && status == 0; }
  // By a signal that no fault of a program's own brings about.
  bool was_killed_by_another() const {
    return ending == Ending::kExited && (status == kSignalBase + SIGKILL || status == kSignalBase + SIGTERM);
  }
};

// Signatures of hangs and crashes match on these words: see docs/cases.md.
std::string describe_ending(const Completion& done, const Limits& limits);

// Ctrl-C, or a request to terminate, arrived while a command ran.
struct Interrupted {
  int signal;
};

Completion run(const Command& command);

// Becomes the command. Returns only by throwing.
[[noreturn]] void replace_process(const Strings& arguments, const Environment& environment);

// As uname names it: "x86_64".
std::string machine_architecture();

// The cores that this process may use.
int available_cores();

}  // namespace assay
