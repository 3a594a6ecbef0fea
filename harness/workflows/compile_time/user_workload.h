#pragma once

#include "workflows/compile_time/workload.h"

// The user's own code as workloads. Its commands are kept as they are, but for the compiler and for
// what they write; Surroundings then adds what they took for granted.
namespace assay {

// IR goes through %llc, and anything else through %clang.
CompileWorkload workload_of_file(const fs::path& file, const std::string& flags);

// A workload for each entry, with the toolchain's compiler in place of the entry's.
std::vector<CompileWorkload> workloads_of_database(const fs::path& compile_commands);

}  // namespace assay
