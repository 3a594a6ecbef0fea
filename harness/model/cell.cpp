#include "model/cell.h"

namespace assay {
namespace {

// What a release is known to get wrong, a build with assertions may notice first.
bool stops_at_assertion(const FailedCell& cell, bool has_assertions) {
  return has_assertions && !failed_assertion(cell.output).empty();
}

std::optional<Bug> bug_behind(const FailedCell& cell, const CellExpectation& expected, bool has_assertions) {
  if (auto bug = bug_explaining(cell, expected.risks, has_assertions)) return bug;
  const auto recorded = expected.untraced.find(cell.name);
  if (recorded == expected.untraced.end()) return std::nullopt;
  if (recorded->second != cell.kind && !stops_at_assertion(cell, has_assertions)) return std::nullopt;
  return Bug{kUntraced, "unknown", cell.kind,
             "Cells that this release is recorded to fail, and that have not been traced to a bug."};
}

}  // namespace

bool CellRisk::explains(const FailedCell& cell, bool has_assertions) const {
  if (!Regex(cells).matches_whole(cell.name)) return false;
  return (bug.kind == "wrong-code" && cell.kind == bug.kind) || bug.shows_in(cell.output) ||
         stops_at_assertion(cell, has_assertions);
}

std::optional<Bug> bug_explaining(const FailedCell& cell, const std::vector<CellRisk>& risks,
                                  bool has_assertions) {
  const auto first = [&](bool takes_any_assertion) {
    return std::ranges::find_if(
        risks, [&](const CellRisk& risk) { return risk.explains(cell, takes_any_assertion); });
  };
  auto found = first(false);
  if (found == risks.end() && has_assertions) found = first(true);
  return found == risks.end() ? std::nullopt : std::optional(found->bug);
}

std::vector<Bug> attribute_cells(std::vector<FailedCell>& cells, const CellExpectation& expected,
                                 bool has_assertions) {
  std::vector<Bug> bugs;
  for (FailedCell& cell : cells) {
    const std::optional<Bug> bug = bug_behind(cell, expected, has_assertions);
    if (!bug) continue;
    cell.bug = bug->id;
    if (std::ranges::none_of(
            bugs, [&](const Bug& other) { return other.id == bug->id && other.kind == bug->kind; }))
      bugs.push_back(*bug);
  }
  return bugs;
}

}  // namespace assay
