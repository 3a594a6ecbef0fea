#include "analysis/compare/kernel_tables.h"

#include "model/assembly.h"

namespace assay {
namespace {

// "40", or "32 to 40" if the baseline had another figure.
std::string figure_of(const TestResult* before, const TestResult& after, const std::string& metric) {
  const auto in = [&](const TestResult* test) {
    return test != nullptr && test->metrics.contains(metric)
               ? format_metric(metric.substr(0, metric.find('.')), test->metrics.at(metric))
               : "";
  };
  if (in(&after).empty()) return "-";
  return in(before).empty() || in(before) == in(&after) ? in(&after) : in(before) + " to " + in(&after);
}

std::string change_of_code(const TestResult& before, const TestResult& after, const std::string& kernel) {
  const auto hash_in = [&](const TestResult& test) {
    return test.code.contains(kernel) ? test.code.at(kernel) : "";
  };
  return hash_in(before) == hash_in(after) ? "same" : hash_in(before).empty() ? "new" : "changed";
}

Table kernels_of_unit(const TestResult* before, const TestResult& after) {
  if (before != nullptr && before->kernels.empty()) before = nullptr;
  const bool has_other_callees =
      before != nullptr && change_of_code(*before, after, kCalledFunctions) != "same";
  Table table{
      printable(fmt::format("{} (compiled in {}{})", after.name, figure_of(before, after, "compile_time"),
                            has_other_callees ? "; its called functions changed" : "")),
      {"registers", "spills", "scratch", "shared", "occupancy"}};
  if (before != nullptr) table.columns.emplace_back("code");
  table.columns = table.columns + Strings{"values", "kernel"};
  for (const KernelRecord& kernel : after.kernels) {
    Strings& row = table.rows.emplace_back();
    for (const char* metric : {"registers.", "spills.", "scratch.", "shared_memory.", "occupancy."})
      row.push_back(figure_of(before, after, metric + kernel.name));
    if (before != nullptr) row.push_back(change_of_code(*before, after, kernel.name));
    row = row +
          Strings{kernel.values, kernel.name + (kernel.detail.empty() ? "" : "  [" + kernel.detail + "]")};
  }
  for (const KernelRecord& old : before != nullptr ? before->kernels : std::vector<KernelRecord>{}) {
    if (std::ranges::count(after.kernels, old.name, &KernelRecord::name) == 0)
      table.rows.push_back(Strings(5, "-") + Strings{"gone", KernelRecord::kNotExecuted, old.name});
  }
  return table;
}

}  // namespace

std::vector<Table> kernel_tables(const Results* before, const Results& after) {
  std::map<std::string, const TestResult*> old_tests;
  for (std::size_t index = 0; before != nullptr && index < before->tests.size(); ++index)
    old_tests[before->tests[index].name] = &before->tests[index];
  std::vector<Table> tables;
  for (const TestResult& test : after.tests) {
    if (test.category == Category::kProject && test.metrics.contains("compile_time"))
      tables.push_back(kernels_of_unit(old_tests[test.name], test));
  }
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  return tables;
}

std::string count_kernels(const Results& results) {
  std::map<std::string, std::size_t> counts;
  for (const TestResult& test : results.tests) {
    for (const KernelRecord& kernel : test.kernels) ++counts[kernel.values];
  }
  if (counts.empty()) return "";
  return fmt::format("{} agree, {} differ, {} not executed", counts[KernelRecord::kAgrees],
                     counts[KernelRecord::kDiffers], counts[KernelRecord::kNotExecuted]);
}

}  // namespace assay
