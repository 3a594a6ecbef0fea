#pragma once

#include "analysis/compare/tables.h"

// The kernels of a user's own project, as `assay check` found them.
namespace assay {

// One for each unit that has kernels. `before` is the baseline's results, or null.
std::vector<Table> kernel_tables(const Results* before, const Results& after);

// "12 agree, 1 differ, 3 not executed", or "" for results that list none.
std::string count_kernels(const Results& results);

}  // namespace assay
