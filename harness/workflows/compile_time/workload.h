#pragma once

#include "base/files.h"
#include "base/text.h"
#include "testing/libraries/libraries.h"
#include "toolchain/toolchain.h"

namespace assay {

// Something to compile, at one size or at several.
struct CompileWorkload {
  struct Input {
    int size = 0;  // 0 unless it is generated.
    fs::path file;
  };

  std::string name;
  Target target;
  Strings command;  // The first word is a %command. The input and the output are not in it.
  Strings needs;    // Features.
  fs::path folder;  // To run it in, or empty.
  fs::path generator;
  std::vector<Input> inputs;  // From the smallest to the largest.
  Strings assembler;
  bool is_the_users = false;             // Then it may well be wrong.
  std::string remark;                    // Where less is compiled than its command asked for.
  std::string family;                    // Of kernels, if it is one.
  std::optional<LibrarySource> library;  // Whose flags its command still lacks.
};

// Those of bench/compile/workloads.toml, with the library tests. Generated inputs are not written yet. Where
// `scope` names processors of a workload's back end, it is compiled for each, and has any but its usual one
// at the end of its name.
std::vector<CompileWorkload> builtin_workloads(const Scope& scope);

// The same without the library tests and the families outside the core, unless `filter` asks for those.
std::vector<CompileWorkload> usual_workloads(const std::string& filter, const Scope& scope);

void generate_inputs(CompileWorkload& workload, const fs::path& folder);

}  // namespace assay
