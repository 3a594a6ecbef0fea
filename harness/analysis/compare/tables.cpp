#include "analysis/compare/tables.h"

#include <cmath>

#include "analysis/compare/opening.h"
#include "base/markdown.h"
#include "model/summary.h"

namespace assay {
namespace {

std::string with_waiver(const Difference& difference) {
  if (difference.waived.empty()) return difference.remark;
  return fmt::format("{}{}WAIVED: {}", difference.remark, difference.remark.empty() ? "" : "; ",
                     difference.waived);
}

Table outcome_table(const std::string& title, const std::vector<Difference>& differences) {
  Table table{title, {"test", "change"}};
  for (const Difference& difference : differences) {
    table.rows.push_back({difference.test, with_waiver(difference)});
    table.topics.emplace_back(difference.target, difference.kind);
  }
  return table;
}

std::string workload_of(const Difference& difference) {
  static const Regex common_prefix("^bench/\\w+/");
  return common_prefix.replace_all(difference.test, "");
}

Table measured_table(const std::string& title, std::vector<Difference> differences) {
  std::ranges::stable_sort(differences, {}, &Difference::verdict);
  Table table{title, {"workload", "verdict", "old", "new", "change (interval)", "why"}};
  for (const Difference& difference : differences) {
    table.changes.push_back(difference.change);
    table.topics.emplace_back(difference.target, "");
    const char* size = difference.is_regression ? "larger" : "smaller";
    table.rows.push_back({workload_of(difference),
                          difference.metric == "peak_memory" ? size : name_of(difference.verdict),
                          format_metric(difference.metric, difference.before),
                          format_metric(difference.metric, difference.after), difference.change.text(),
                          with_waiver(difference)});
  }
  return table;
}

Table shifts_table(const std::vector<Difference>& differences) {
  Table table{"Where the slower compiles execute more", {"workload", "old", "new", "of the whole", "where"}};
  for (const Difference& difference : differences) {
    if (!difference.is_regression) continue;
    for (const auto& [sort, unnamed, shifts] :
         {std::tuple{"pass", "outside any pass, in", &difference.passes},
          {"function", "without a symbol, in", &difference.functions}}) {
      for (const Shift& shift : *shifts) {
        table.topics.emplace_back(difference.target, "");
        table.rows.push_back(
            {workload_of(difference), format_metric("instructions", shift.before),
             format_metric("instructions", shift.after), shift.share_of(difference.before),
             fmt::format("{} {}", shift.name.starts_with('[') ? unnamed : sort, shift.name)});
      }
    }
  }
  return table;
}

Table means_table(const Comparison& comparison) {
  Table table{"Geometric means", {"target, metric", "change"}};
  for (const auto* measured : {&comparison.compile_time, &comparison.run_time}) {
    for (const auto& [group, ratio] : geometric_means(*measured))
      table.rows.push_back({group, Change{ratio, ratio, ratio}.text()});
  }
  return table;
}

Strings resource_row(const Difference& difference) {
  return {difference.metric, difference.test, difference.kernel,
          fmt::format("{:.0f} to {:.0f}", difference.before, difference.after), with_waiver(difference)};
}

std::array<Table, 4> resource_tables(const std::vector<Difference>& differences) {
  constexpr std::size_t kShownAtEachEnd = 5;
  const Strings columns{"metric", "test", "kernel", "change", ""};
  Table gating{"Resources that got worse beyond the policy", columns};
  Table totals{"Resources of the kernels that changed",
               {"metric", "helped", "hurt", "old total", "new total"}};
  Table hurt{"Most hurt", columns};
  Table helped{"Most helped", columns};
  for (const std::string& metric : kStaticMetrics) {
    std::multimap<double, const Difference*, std::greater<>> by_size;
    std::array<std::size_t, 2> counts{};
    std::array<double, 2> sums{};
    for (const Difference& difference : differences) {
      if (difference.metric != metric) continue;
      by_size.emplace(std::fabs(std::log1p(difference.after) - std::log1p(difference.before)), &difference);
      sums = {sums[0] + difference.before, sums[1] + difference.after};
    }
    for (const auto& [size, difference] : by_size) {
      const bool is_hurt = difference->verdict == Verdict::kSlower;
      const bool is_shown = counts.at(int{is_hurt})++ < kShownAtEachEnd;
      Table& by_direction = is_hurt ? hurt : helped;
      if (difference->is_regression) {
        gating.rows.push_back(resource_row(*difference));
        gating.topics.emplace_back(difference->target, "");
      }
      if (is_shown) by_direction.rows.push_back(resource_row(*difference));
    }
    if (by_size.empty()) continue;
    totals.rows.push_back({metric, std::to_string(counts[0]), std::to_string(counts[1]),
                           fmt::format("{:.0f}", sums[0]), fmt::format("{:.0f}", sums[1])});
  }
  totals.is_digest = hurt.is_digest = helped.is_digest = true;
  return {gating, totals, hurt, helped};
}

Table every_resource(const std::vector<Difference>& differences) {
  Table table{"Every resource that changed", {"metric", "test", "kernel", "old", "new", "change", "remark"}};
  for (const std::string& metric : kStaticMetrics) {
    for (const Difference& difference : differences) {
      if (difference.metric != metric) continue;
      table.rows.push_back({metric, difference.test, difference.kernel,
                            fmt::format("{:.0f}", difference.before), fmt::format("{:.0f}", difference.after),
                            fmt::format("{:+.0f}", difference.after - difference.before),
                            with_waiver(difference)});
      table.topics.emplace_back(difference.target, "");
    }
  }
  return table;
}

Table code_table(const std::vector<CodeChange>& changes) {
  constexpr std::size_t kNamed = 4;
  std::map<std::string, Strings> by_test;
  for (const CodeChange& change : changes) by_test[change.test].push_back(change.kernel);
  Table table{"Kernels whose code changed (--diff shows how)", {"test", "kernels"}};
  table.is_digest = true;
  for (auto& [test, kernels] : by_test) {
    const std::string rest =
        kernels.size() > kNamed ? fmt::format(" and {} more", kernels.size() - kNamed) : "";
    kernels.resize(std::min(kernels.size(), kNamed));
    table.rows.push_back({test, join(kernels, ", ") + rest});
  }
  return table;
}

Table list_table(const std::string& title, const Strings& lines) {
  Table table{title, {""}};
  for (const std::string& line : lines) table.rows.push_back({line});
  return table;
}

std::string markdown_row(const Strings& cells) {
  std::string row = "|";
  for (const std::string& cell : cells) row += " " + markdown_text(cell) + " |";
  return row + "\n";
}

}  // namespace

std::string format_metric(const std::string& metric, double value) {
  if (metric.starts_with("instructions")) return fmt::format("{:.1f} M", value / 1e6);
  if (metric.starts_with("peak_")) return fmt::format("{:.1f} MB", value / (1 << 20));
  if (mentions(metric, "_time"))
    return value < 1 ? fmt::format("{:.3g} ms", value * 1e3) : fmt::format("{:.2f} s", value);
  return fmt::format("{:.6g}", value);
}

std::string verdict_of(const Comparison& comparison) {
  const bool has_regressed = std::ranges::any_of(comparison.regressions(), &Difference::blocks);
  if (!comparison.objections.empty())
    return (has_regressed ? "REGRESSION: " : "FAIL: ") + join(comparison.objections, "; ");
  Strings caveats;
  const std::size_t undecided = comparison.inconclusive_timings();
  if (!comparison.regressions().empty())
    caveats.push_back(fmt::format("{} waived", comparison.regressions().size()));
  if (!comparison.still_failing.empty())
    caveats.push_back(counted(comparison.still_failing.size(), "test") + " still failing, and waived");
  if (undecided > 0) caveats.push_back(counted(undecided, "timing") + " inconclusive");
  if (!comparison.refusals.empty()) caveats.emplace_back("some figures not compared");
  return caveats.empty() ? "No regression" : fmt::format("No regression found ({})", join(caveats, "; "));
}

std::vector<Table> tables_of(const Comparison& comparison, bool has_all_resources) {
  std::vector<Table> tables{outcome_table("Newly failing", comparison.newly_failing),
                            outcome_table("No longer covered", comparison.no_longer_covered),
                            outcome_table("Fixed", comparison.fixed),
                            outcome_table("Still failing", comparison.still_failing),
                            outcome_table("Outside the scope, and not judged", comparison.out_of_scope),
                            measured_table("Compile time", comparison.compile_time),
                            shifts_table(comparison.compile_time),
                            measured_table("The compiler's peak memory", comparison.memory),
                            measured_table("Run time", comparison.run_time),
                            means_table(comparison)};
  const auto [gating, totals, hurt, helped] = resource_tables(comparison.resources);
  tables.insert(tables.end(), {gating, totals});
  if (has_all_resources) {
    tables.push_back(every_resource(comparison.resources));
  } else {
    tables.insert(tables.end(), {hurt, helped, code_table(comparison.code)});
  }
  tables.push_back(list_table("Not compared", comparison.refusals));
  tables.push_back(list_table("Waivers that need attention", comparison.waiver_problems));
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  return tables;
}

std::string as_text(const Table& table) {
  std::vector<Strings> rows = table.rows;
  if (table.columns.size() > 1) rows.insert(rows.begin(), table.columns);
  std::vector<std::size_t> widths(table.columns.size());
  for (const Strings& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  }
  std::string text = table.title + "\n";
  for (const Strings& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column)
      line += fmt::format("{:{}}  ", row[column], widths[column]);
    text += "  " + printable(line.substr(0, line.find_last_not_of(' ') + 1)) + "\n";
  }
  return text + "\n";
}

std::string differences_as_text(const Comparison& comparison) {
  std::string text = balance_as_text(comparison) + blockers_as_text(comparison);
  for (const Table& table : tables_of(comparison)) text += as_text(table);
  return text;
}

std::string verdict_line(const Comparison& comparison) {
  return "Verdict: " + printable(verdict_of(comparison));
}

std::string as_markdown(const Comparison& comparison) {
  std::string text = fmt::format("## {}\n\n- Old: {}\n- New: {}\n", markdown_text(verdict_of(comparison)),
                                 markdown_text(describe_toolchain(comparison.before)),
                                 markdown_text(describe_toolchain(comparison.after)));
  if (!comparison.scope.is_everything())
    text += fmt::format("- For: {}\n", markdown_text(comparison.scope.text()));
  text += opening_as_markdown(comparison);
  for (const Table& table : tables_of(comparison)) {
    text += fmt::format("\n### {}\n\n{}{}", table.title, markdown_row(table.columns),
                        markdown_row(Strings(table.columns.size(), "---")));
    for (const Strings& row : table.rows) text += markdown_row(row);
  }
  return text;
}

}  // namespace assay
