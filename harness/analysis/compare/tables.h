#pragma once

#include "analysis/compare/comparison.h"

// A comparison as tables of plain text, which the terminal, Markdown and the HTML report each draw.
namespace assay {

struct Table {
  std::string title;
  Strings columns;
  std::vector<Strings> rows;
  std::vector<Change> changes;                           // If it has intervals, one for each row.
  std::vector<std::pair<Language, std::string>> topics;  // Likewise each row's target and kind of bug.
  bool is_digest = false;                                // It sums up changes to kernels, and fails nothing.
};

// "No regression", or "REGRESSION: " and the reasons.
std::string verdict_of(const Comparison& comparison);

// Without those that would be empty. Of the resources that changed they have all, or only the extremes.
std::vector<Table> tables_of(const Comparison& comparison, bool has_all_resources = false);

// "1.23 s", "4.5 G".
std::string format_metric(const std::string& metric, double value);

std::string as_text(const Table& table);
std::string differences_as_text(
    const Comparison& comparison);  // The opening and the tables, with no verdict.
std::string verdict_line(const Comparison& comparison);
std::string as_markdown(const Comparison& comparison);

}  // namespace assay
