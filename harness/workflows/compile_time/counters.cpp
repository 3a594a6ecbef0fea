#include "workflows/compile_time/counters.h"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/error.h"
#include "base/installation.h"

namespace assay {
namespace {

// It is off in this process, and each child's copy comes on when that child executes a program.
int open_counter() {
  perf_event_attr event{};
  event.size = sizeof event;
  event.type = PERF_TYPE_HARDWARE;
  event.config = PERF_COUNT_HW_INSTRUCTIONS;
  event.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  event.disabled = event.inherit = event.enable_on_exec = 1;
  event.exclude_kernel = event.exclude_hv = 1;
  return static_cast<int>(syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC));
}

}  // namespace

HardwareCounter::HardwareCounter() : Descriptor(open_counter()) {}

std::optional<double> HardwareCounter::instructions() const {
  struct {
    std::uint64_t count, time_enabled, time_running;
  } reading{};
  if (read(number, &reading, sizeof reading) != sizeof reading) return std::nullopt;
  if (reading.count == 0 || reading.time_running < reading.time_enabled) return std::nullopt;
  return static_cast<double>(reading.count);
}

// Some virtual machines offer a counter that never counts.
bool has_hardware_counters() {
  const HardwareCounter counter;
  run({.arguments = {"true"}});
  return counter.instructions().has_value();
}

Cachegrind::Cachegrind() {
  const Completion answer = run({.arguments = {installation::judges() / "valgrind", "--version"}});
  if (!answer.succeeded()) {
    throw Error("counting needs cachegrind here, and valgrind was not found: install it, or use --quick");
  }
  version_ = trim(answer.output);
}

double Cachegrind::count(CompileJob job, const fs::path& prefix, const std::string& name) const {
  const fs::path counts = job.scratch / "counts";
  fs::remove_all(counts);
  fs::create_directories(counts);
  job.arguments =
      Strings{installation::judges() / "valgrind", "--tool=cachegrind", "--cache-sim=no", "--quiet",
              "--trace-children=yes", "--vgdb=no",
              // clang calls these for a CUDA object, but they are ours and not the toolchain's.
              "--trace-children-skip=*/assay/judges/ptxas,*/assay/judges/fatbinary",
              // Most of a compiler's code runs few times, so translating it quickly is what counts.
              "--vex-iropt-level=1", "--vex-regalloc-version=2", "--read-inline-info=no",
              "--cachegrind-out-file=" + replace_all(counts.string(), "%", "%%") + "/%p"} +
      job.arguments;
  // That release resolves a relative link from the current folder, so a program that is called through
  // one is told a wrong path for itself. This makes up for the libraries that it then misses.
  const bool misplaces_programs = version_.starts_with("valgrind-3.27.");
  if (misplaces_programs) {
    const std::string others = installation::setting("LD_LIBRARY_PATH");
    job.settings["LD_LIBRARY_PATH"] = (prefix / "lib").string() + (others.empty() ? "" : ":" + others);
  }
  const auto failure = [&](const std::string& cause) {
    return Error(
        "cachegrind could not count {}: {}. Use --quick{}", name, cause,
        misplaces_programs ? ", or a valgrind other than 3.27, which misplaces linked programs" : "");
  };

  const Attempt attempt = job.run();
  if (!attempt.passed()) throw failure(attempt.detail);
  static const Regex lost(R"((?m)^==\d+== (.*can't open .*)$)");
  if (lost.found_in(attempt.output)) throw failure(printable(lost.capture(attempt.output)));
  static const Regex summary(R"(\nsummary: (\d+)\s)");
  double instructions = 0;
  for (const fs::path& file : list_folder(counts)) {
    const auto count = parse_number<double>(summary.capture(read_bytes(file)));
    if (!count) throw failure(fmt::format("{} is cut short, as on a full disk", file.string()));
    instructions += *count;
  }
  if (instructions == 0) throw failure("it gave no count");
  fs::remove_all(counts);
  return instructions;
}

}  // namespace assay
