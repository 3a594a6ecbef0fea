#pragma once

#include "analysis/compare/tables.h"
#include "analysis/report/markup.h"
#include "analysis/report/report.h"

// The parts of the page. Each is empty if it has nothing to show.
namespace assay {

Markup first_screen(const Report& report, const Decision& decision);
Markup blockers(const Report& report, const Decision& decision);

Markup heat_map(const Report& report);
// Of the kernel tests, or of the conformance tests.
Markup test_matrix(const Results& candidate, Category category);

// Those that `assay check` found.
Markup own_kernels(const Report& report);

Markup changes(const std::vector<Comparison>& comparisons);
Markup code_changes(const Comparison& comparison);
Markup flame_graphs(const Report& report, const Decision& decision);
Markup scaling_curves(const Report& report);
Markup trends(const Timeline& timeline);
Markup failures_in_full(const Results& candidate);
Markup provenance(const Report& report);

}  // namespace assay
