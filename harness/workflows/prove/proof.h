#pragma once

#include "model/results.h"
#include "testing/cases/case.h"
#include "toolchain/catalog.h"
#include "toolchain/toolchain.h"

namespace assay {

// The outcomes of some cases on catalog releases and on toolchains of the user's, held against what the cases
// claim.
struct Proof {
  struct Column {
    std::string heading;  // The product of a release.
    std::string version;
    Toolchain toolchain;
    std::vector<TestResult> tests;  // One for each case, in their order.
  };

  std::vector<Case> cases;
  std::vector<Column> columns;
  Strings left_out;  // Releases that were not run.

  // Leaves a result directory for each column in `out`.
  static Proof conduct(std::vector<Case> cases, const ReleaseChoice& releases, const Strings& given,
                       const RunOptions& options, const fs::path& out, int jobs);

  std::string table() const;

  // A paragraph for each claim that a release contradicts, or that none bears out.
  Strings disagreements() const;

  // The cases whose claim only a toolchain that was not run could bear out.
  Strings unchecked() const;
};

}  // namespace assay
