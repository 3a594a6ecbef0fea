#include "workflows/fuzz/known_bugs.h"

#include "testing/generated/conformance/cells.h"
#include "testing/generated/conformance/records.h"
#include "workflows/triage/matches.h"

namespace assay::generated {
namespace {

constexpr const char* kFuzz = "fuzz";

std::string stem_of(const Node& node) { return generated::stem_of(*node.operation, node.t, node.u); }

// The variant's own name; or if --arch made it up, those of its back end.
Strings names_for(const Variant& variant) {
  Strings names;
  for (const Variant& other : variants()) {
    if (other.back_end == variant.back_end) names.push_back(other.name());
  }
  return contains(names, variant.name()) ? Strings{variant.name()} : names;
}

}  // namespace

std::string operations_in(const Program& program) {
  Strings stems;
  for (const Node* node : program.all_nodes()) {
    if (node->operation != nullptr) stems.push_back(stem_of(*node));
  }
  return join(stems, "+");
}

KnownBugs::KnownBugs(const std::vector<Case>& cases, const Toolchain& toolchain, Variant variant)
    : variant_(std::move(variant)), has_assertions_(toolchain.assertions) {
  const Products& products = toolchain.products;
  std::vector<std::pair<std::string, std::string>> tests;  // A class, and the name of a test of it.
  for (const std::string& name : names_for(variant_)) {
    tests.emplace_back(kFuzz, fmt::format("{}/{}", kFuzz, name));
    for (const std::string& cell_class : kCellClasses)
      tests.emplace_back(cell_class, fmt::format("conformance/{}/{}", cell_class, name));
  }
  for (const auto& [cell_class, test] : tests) {
    for (const auto& [cell, kind] : untraced_cells(test, products))
      untraced_.insert(cell.substr(0, cell.rfind('.')));
  }
  for (const Case& item : cases) {
    if (item.affects.includes(products, has_assertions_)) cases_.push_back(item);
    for (const auto& [names, affects, cells] : item.breaks) {
      if (cells.empty() || !affects.value_or(item.affects).includes(products, has_assertions_)) continue;
      const Regex pattern(names);
      for (const auto& [cell_class, test] : tests) {
        if (pattern.matches_whole(test))
          risks_.emplace(cell_class, std::pair(Regex(cells), CellRisk{cells, *item.bug}));
      }
    }
  }
}

bool KnownBugs::has_failing_cell(const Node& node) {
  const std::string stem = stem_of(node);
  const auto [entry, is_new] = failing_stems_.try_emplace(stem, untraced_.contains(stem));
  if (!is_new) return entry->second;
  for (auto [risk, end] = risks_.equal_range(class_of(*node.operation)); risk != end; ++risk) {
    for (const char* mode : {".divergent", ".uniform"})
      entry->second |= risk->second.first.matches_whole(stem + mode);
  }
  return entry->second;
}

std::string KnownBugs::by_signature(const Finding& finding) const {
  if (finding.is_wrong_code()) return "";
  const Crash crash{.tool = "llc",
                    .triple = variant_.dialect(0).triple(),
                    .message = finding.detail,
                    .evidence = finding.output};
  const Matches matches = match_cases(crash, cases_);
  return matches.same.empty() ? "" : matches.same.front()->bug->id;
}

std::string KnownBugs::by_operations(const Program& program, const Finding& finding) const {
  std::vector<std::pair<std::string, std::string>> names{{kFuzz, operations_in(program)}};
  if (program.body.size() == 1) {
    const Node& only = *std::ranges::find_if(program.body.nodes, &Node::operation);
    for (const char* mode : kModeNames)
      names.emplace_back(class_of(*only.operation), fmt::format("{}.{}", stem_of(only), mode));
  }
  for (const auto& [cell_class, name] : names) {
    std::vector<CellRisk> risks;
    for (auto [risk, end] = risks_.equal_range(cell_class); risk != end; ++risk)
      risks.push_back(risk->second.second);
    const FailedCell cell{.name = name, .kind = finding.bug_kind(), .output = finding.output};
    if (const auto bug = bug_explaining(cell, risks, has_assertions_)) return bug->id;
  }
  return "";
}

}  // namespace assay::generated
