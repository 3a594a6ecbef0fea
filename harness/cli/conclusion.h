#pragma once

#include <string>

#include "results/results.h"

// How the commands that produce results end.
namespace assay {

// `given`, or else a folder of its own for `subject`, so that one run does not replace another's.
fs::path results_folder(const std::string& given, const std::string& subject);

// Writes results.json, prints the summary, and gives the exit status.
int conclude(const Results& results, const fs::path& folder);

// Prints what the code under test did wrong, and gives the exit status for that.
int report_fault(std::string_view what);

}  // namespace assay
