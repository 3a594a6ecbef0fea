#pragma once

#include "toolchain/compile_job.h"
#include "workflows/compile_time/profile.h"

namespace assay {

// Runs a compile under assay-count, the program in counter/.
class OwnCounter {
 public:
  // By the name under which the compiler is to see each, whatever its real path.
  using Folders = std::map<std::string, fs::path>;

  // Nothing if it was not built for this processor, or the system does not let it work.
  static std::optional<OwnCounter> find();

  const std::string& version() const { return version_; }

  // `job` is one that works without it. Throws Error, which calls the job `name`, unless all of it was
  // counted.
  Count count(const CompileJob& job, const Folders& folders, int layout, const std::string& name) const;

 private:
  std::string version_;
};

}  // namespace assay
