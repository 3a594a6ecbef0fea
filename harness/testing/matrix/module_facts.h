#pragma once

#include "base/files.h"
#include "testing/kit/family.h"
#include "testing/matrix/resources.h"

// What the judges printed of a module, under its kernels' own names. The functions that record are steps of a
// test.
namespace assay {

// Of a module that is no family's, by the kernels' readable names.
struct ModuleFacts {
  std::map<std::string, std::string> symbols;
  Resources resources;
  std::map<std::string, std::string> code;  // With kCalledFunctions.
};

// `listing` is the module as text.
ModuleFacts facts_of_module(const fs::path& module, const fs::path& report, const fs::path& listing,
                            const std::string& processor);

// Writes the code of each to `folder`, unless that is empty, and gives the hashes.
std::map<std::string, std::string> keep_code(const std::map<std::string, std::string>& code,
                                             const fs::path& folder);

// Throws KernelFault if there is no kernel.
void record_facts(const ModuleFacts& facts, const std::string& not_executed);

// Throws KernelFault if a kernel is missing, or does nothing.
void record_resources(const Family& family, const fs::path& report, const std::string& not_executed);

void record_code(const Family& family, const fs::path& listing);

}  // namespace assay
