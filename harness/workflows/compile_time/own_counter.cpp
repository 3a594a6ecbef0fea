#include "workflows/compile_time/own_counter.h"

#include "base/error.h"
#include "base/installation.h"
#include "model/change.h"

namespace assay {
namespace {

fs::path counter_program() { return installation::judges().parent_path() / "assay-count"; }
fs::path records_of(const CompileJob& job) { return job.scratch / "counts"; }

Attempt run_counted(CompileJob job, const OwnCounter::Folders& folders, int layout) {
  fs::remove_all(records_of(job));
  fs::create_directories(records_of(job));
  Strings words{counter_program(), records_of(job), std::to_string(layout)};
  for (const auto& [alias, folder] : folders) {
    words = words + Strings{alias, fs::canonical(folder)};
    const std::string real = (folder / "").string();
    for (std::string& word : job.arguments) {
      const std::size_t start = word.starts_with('-') ? word.find('=') + 1 : 0;
      if ((word + "/").substr(start).starts_with(real)) word.replace(start, real.size() - 1, alias);
    }
    if (folder == job.scratch) job.settings["TMPDIR"] = alias;
  }
  job.arguments = words + Strings{"--", job.arguments.front()} + job.arguments;
  return job.run();
}

// Clang calls these for a CUDA object, but they are ours and not the toolchain's.
std::vector<fs::path> own_assemblers(const CompileJob& job) {
  if (fs::path(job.arguments.front()).filename() == "nvcc") return {};
  return {fs::weakly_canonical(installation::judges() / "ptxas"),
          fs::weakly_canonical(installation::judges() / "fatbinary")};
}

}  // namespace

std::optional<OwnCounter> OwnCounter::find() {
  const TemporaryFolder scratch;
  if (!is_executable(counter_program()) ||
      !run_counted({{"/bin/sh", "-c", ":"}, kQuestionLimits, scratch.path()}, {}, 0).passed())
    return std::nullopt;
  OwnCounter counter;
  counter.version_ = hash_files({counter_program()});
  return counter;
}

Count OwnCounter::count(const CompileJob& job, const Folders& folders, int layout,
                        const std::string& name) const {
  static const Regex refusal(R"((?m)^assay-count: (.*)$)");
  try {
    Attempt attempt = run_counted(job, folders, layout);
    // A wrapper may work out from its own path where the compiler is, outside its folder.
    if (!attempt.passed()) attempt = run_counted(job, {}, layout);
    if (refusal.found_in(attempt.output)) throw Error("{}", printable(refusal.capture(attempt.output)));
    if (!attempt.passed()) throw Error("{}", attempt.detail);
    const Count count = read_count(list_folder(records_of(job)), own_assemblers(job));
    if (count.instructions == 0) throw Error("it gave no count");
    fs::remove_all(records_of(job));
    return count;
  } catch (const Error& cause) {
    throw Error("{} could not count {}: {}", kOwnCounter, name, cause.what());
  }
}

}  // namespace assay
