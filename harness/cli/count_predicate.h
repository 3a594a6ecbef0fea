#pragma once

#include "cli/grammar.h"
#include "toolchain/compile_job.h"
#include "toolchain/toolchain.h"

// `assay predicate` on the instructions of a compile, and not on its outcome.
namespace assay {

struct CountQuestion {
  std::string baseline;  // Empty if none is asked.
  std::string workload;  // A built-in one's name, or a file.
  std::string flags;
  Gate gate;  // For its threshold alone.

  void define_options(CLI::App& command);

  // It has failed if `toolchain` is slower, and is unsupported if that cannot be told. Throws Error if no
  // build could tell.
  Attempt answer(const Toolchain& toolchain) const;
};

}  // namespace assay
