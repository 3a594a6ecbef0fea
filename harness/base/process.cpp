#include "base/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "base/descendants.h"
#include "base/error.h"
#include "base/stopwatch.h"
#include "base/transcript.h"

namespace assay {
namespace {

constexpr int kCannotRun = 127;
constexpr double kPollSeconds = 0.05;

int checked(int result) {
  if (result < 0) throw Error("cannot start a process: {}", std::strerror(errno));
  return result;
}

// Turns signals into input for poll(), and leaves no descendant behind on any way out.
class Supervision {
 public:
  Supervision() : signals_(block_signals(previous_mask_)) { descendants::adopt_orphans(); }
  ~Supervision() {
    descendants::kill_all();
    unblock_signals();
  }

  void unblock_signals() const { sigprocmask(SIG_SETMASK, &previous_mask_, nullptr); }

  void wait_for_news(int output) const {
    std::array<pollfd, 2> sources{{{signals_.number, POLLIN, 0}, {output, POLLIN, 0}}};
    poll(sources.data(), sources.size(), static_cast<int>(kPollSeconds * 1000));
    signalfd_siginfo received{};
    while (read(signals_.number, &received, sizeof received) > 0) {
      if (received.ssi_signo != SIGCHLD) throw Interrupted{static_cast<int>(received.ssi_signo)};
    }
  }

 private:
  static int block_signals(sigset_t& previous) {
    sigset_t watched;
    sigemptyset(&watched);
    sigaddset(&watched, SIGCHLD);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
      // A blocked signal is queued even if ignored, which would defeat nohup.
      struct sigaction action{};
      sigaction(signal, nullptr, &action);
      if (signal != SIGHUP || action.sa_handler != SIG_IGN) sigaddset(&watched, signal);
    }
    sigprocmask(SIG_BLOCK, &watched, &previous);
    return checked(signalfd(-1, &watched, SFD_CLOEXEC | SFD_NONBLOCK));
  }

  sigset_t previous_mask_{};
  Descriptor signals_;
};

class LimitWatch {
 public:
  explicit LimitWatch(const Command& command)
      : limits_(command.limits), waits_for_cpu_(command.waits_for_cpu) {}

  std::optional<Ending> exceeded(double elapsed) {
    if (limits_.seconds > 0 && elapsed > limits_.seconds && !is_starved(elapsed)) return Ending::kOutOfTime;
    if (limits_.megabytes == 0 || elapsed < next_sample_) return std::nullopt;
    const Stopwatch sampling;
    if (descendants::resident_bytes() > limits_.megabytes << 20) return Ending::kOutOfMemory;
    // A sample reads all of /proc, so on a busy machine it is taken less often.
    constexpr double kRestPerWork = 50;
    next_sample_ = elapsed + std::max(kPollSeconds, kRestPerWork * sampling.seconds());
    return std::nullopt;
  }

 private:
  bool is_starved(double elapsed) {
    constexpr double kMostPatience = 30;  // A process that waits for a dead disk looks ready too.
    constexpr int kIdleSamples = 3;       // One may fall just as a program ends.
    if (!waits_for_cpu_ || elapsed > kMostPatience * std::max(limits_.seconds, 1.0)) return false;
    const descendants::Activity activity = descendants::activity();
    idle_samples_ = activity.is_ready ? 0 : idle_samples_ + 1;
    return idle_samples_ < kIdleSamples && activity.cpu_seconds < limits_.seconds;
  }

  Limits limits_;
  bool waits_for_cpu_;
  int idle_samples_ = 0;
  double next_sample_ = 2 * kPollSeconds;
};

std::vector<char*> null_terminated(Strings& strings) {
  std::vector<char*> pointers;
  for (std::string& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

[[noreturn]] void become(const Command& command, int output, const Supervision& supervision) {
  // Out of the terminal's reach: Ctrl-C goes to the supervisor alone, which cleans up in order.
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  supervision.unblock_signals();
  const rlimit no_core_dumps{};
  setrlimit(RLIMIT_CORE, &no_core_dumps);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  if (command.streams != Streams::kShowBoth) dup2(output, STDOUT_FILENO);
  if (command.streams == Streams::kCapture) dup2(output, STDERR_FILENO);
  try {
    if (!command.folder.empty()) fs::current_path(command.folder);
    replace_process(command.arguments, command.environment);
  } catch (const std::exception& failure) {
    fmt::print(stderr, "{}\n", failure.what());
  }
  _exit(kCannotRun);
}

// Reads one buffer at most, so that a flood cannot keep the limits from being checked.
bool read_some(int output, Transcript& transcript) {
  std::array<char, 1 << 16> buffer;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  const ssize_t count = read(output, buffer.data(), buffer.size());
  if (count > 0) transcript.append({buffer.data(), static_cast<std::size_t>(count)});
  return count > 0;
}

double seconds_in(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

Environment current_environment() {
  Environment environment;
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    const std::size_t equals = text.find('=');
    environment.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return environment;
}

Completion run(const Command& command) {
  std::array<int, 2> ends{-1, -1};
  checked(pipe2(ends.data(), O_CLOEXEC));
  const Descriptor output(ends[0]);
  // Held open, so that a command which closes its output does not make poll() spin.
  const Descriptor output_for_child(ends[1]);
  fcntl(output.number, F_SETFL, O_NONBLOCK);

  const Supervision supervision;
  const Stopwatch stopwatch;
  std::fflush(nullptr);
  const pid_t child = checked(fork());
  if (child == 0) become(command, output_for_child.number, supervision);

  Completion completion;
  Transcript transcript(command.on_line);
  LimitWatch watch(command);
  int status = 0;
  rusage usage{};
  while (wait4(child, &status, WNOHANG, &usage) == 0) {
    supervision.wait_for_news(output.number);
    read_some(output.number, transcript);
    if (const auto ending = watch.exceeded(stopwatch.seconds())) {
      completion.ending = *ending;
      kill(child, SIGKILL);
      wait4(child, &status, 0, &usage);
      break;
    }
  }
  completion.wall_seconds = stopwatch.seconds();
  descendants::kill_all();
  while (read_some(output.number, transcript)) continue;

  completion.status = WIFEXITED(status) ? WEXITSTATUS(status) : kSignalBase + WTERMSIG(status);
  completion.cpu_seconds = seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
  completion.peak_bytes = static_cast<double>(usage.ru_maxrss) * 1024;
  completion.output = transcript.text();
  return completion;
}

std::string describe_ending(const Completion& done, const Limits& limits) {
  if (done.ending == Ending::kOutOfTime)
    return fmt::format("killed at the time limit of {} s", limits.seconds);
  if (done.ending == Ending::kOutOfMemory) {
    return fmt::format("killed at the memory limit of {} MB", limits.megabytes);
  }
  if (done.status <= kSignalBase || done.status >= kSignalBase + SIGRTMIN) {
    return fmt::format("exit status {}", done.status);
  }
  return fmt::format("exit status {} ({})", done.status, strsignal(done.status - kSignalBase));
}

void replace_process(const Strings& arguments, const Environment& environment) {
  Strings words = arguments;
  Strings assignments;
  for (const auto& [name, value] : environment) assignments.push_back(fmt::format("{}={}", name, value));
  execvpe(words.front().c_str(), null_terminated(words).data(), null_terminated(assignments).data());
  throw Error("cannot run {}: {}", words.front(), std::strerror(errno));
}

std::string machine_architecture() {
  utsname system{};
  uname(&system);
  return system.machine;
}

int available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace assay
