#pragma once

#include "toolchain/catalog.h"
#include "toolchain/compile_job.h"
#include "toolchain/toolchain.h"

namespace assay {

// A command of the user's, and how to tell that it has gone wrong.
struct Experiment {
  Strings command;
  std::string symptom;  // A signature of one part, or "".
  double timeout = 60;

  // Throws Error if it is malformed.
  Signature signature() const;
  Limits limits() const { return {.seconds = timeout, .megabytes = 4096}; }

  // A failure of another kind says nothing of the bug that is asked about, and is unsupported.
  Attempt conduct(const Toolchain& toolchain) const;
};

struct SweepRow {
  std::string name;
  std::string product;
  Attempt attempt;
};

// The user's `own` toolchains come after the releases. `on_row` sees each as it comes.
std::vector<SweepRow> sweep(const Experiment& experiment, const ReleaseChoice& releases, const Strings& own,
                            bool shows_progress, const std::function<void(const SweepRow&)>& on_row);

// A bug may come and go more than once, so every change of each product is named.
Strings transitions(const std::vector<SweepRow>& rows);

// The releases that reject input which an earlier release of their product compiled.
Strings newly_rejecting(const std::vector<SweepRow>& rows);

}  // namespace assay
