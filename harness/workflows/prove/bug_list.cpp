#include "workflows/prove/bug_list.h"

#include <fmt/format.h>

#include <set>

namespace assay {
namespace {

using CasesOfBug = std::vector<const Case*>;

std::string bug_row(const CasesOfBug& cases) {
  const Bug& bug = *cases.front()->bug;
  Strings files;
  Strings ranges;
  for (const Case* item : cases) {
    files.push_back(
        fmt::format("[{}](../{})", fs::path(item->name).parent_path().filename().string(), item->name));
    for (const std::string& range : split(item->bug->affects, ',')) {
      if (!contains(ranges, "`" + range + "`")) ranges.push_back("`" + range + "`");
    }
  }
  const std::string name =
      bug.report.starts_with("http") ? fmt::format("[{}]({})", bug.id, bug.report) : bug.id;
  return fmt::format("| {} | {} | {} | {} |\n", name, bug.kind, join(ranges, ", "), join(files, ", "));
}

}  // namespace

std::string list_bugs(const std::vector<Case>& cases) {
  std::map<std::pair<std::size_t, std::string>, CasesOfBug> bugs;
  for (const Case& item : cases) bugs[{index_of(kKinds, item.bug->kind), item.bug->id}].push_back(&item);
  std::string proven;
  std::string unreported;
  std::string guarded;
  std::set<std::string> reports;
  for (const auto& [order, of_bug] : bugs) {
    const bool is_guarded =
        std::ranges::all_of(of_bug, [](const Case* item) { return item->bug->is_guarded(); });
    const std::string& report = of_bug.front()->bug->report;
    (is_guarded ? guarded : report == "unreported" ? unreported : proven) += bug_row(of_bug);
    if (!is_guarded && report.starts_with("http")) reports.insert(report);
  }
  constexpr std::string_view kHead = "| Bug | Kind | Bad releases | Cases |\n| --- | --- | --- | --- |\n";
  return fmt::format(R"(# The bugs

Use this page to look up which compiler releases have a bug, and which test reproduces it. For example,
`llvm >=21 <22` under "Bad releases" means that every LLVM 21 release has the bug, and a product with no
bounds has it in every release. A bug's name links to its report, where that is known, and the last column
links to its [cases](glossary.md#tests). `./assay run --filter NAME` runs those cases.

There are {} cases. They reproduce {} public reports, each on at least one release. The matches of cases
to reports are model-labelled: a language model compared the trigger and the symptom, and no fix was bisected.

This page is generated from the cases by `./assay bugs --out docs/bugs.md`.

## Proven

At least one release in the catalog fails each of these in the way that its case records, or else Debian's GCC 12
or [a build of LLVM 19 with assertions](assertions.md) does.

{}{}
## Worth reporting upstream

These bugs are proven too, but we know of no public report of them.

{}{}
## Guarded

No release in the catalog has these bugs. Their cases are there to notice if one comes back.

{}{})",
                     cases.size(), reports.size(), kHead, proven, kHead, unreported, kHead, guarded);
}

}  // namespace assay
