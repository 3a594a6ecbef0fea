#pragma once

#include <map>

#include "model/bug.h"

// A conformance test is many small programs, its cells. Each is judged alone, so that one that is known to
// fail hides no other.
namespace assay {

inline constexpr const char* kUntraced = "untraced";

struct FailedCell {
  std::string name;
  std::string kind;  // As a bug's.
  std::string detail;
  std::string file;    // That reproduces it.
  std::string output;  // For the signatures. It is not kept in results.
  std::string bug;     // The id of the one that it belongs to, kUntraced, or "".
};

// A bug that a case's BREAKS says fails the cells whose whole names match.
struct CellRisk {
  std::string cells;
  Bug bug;

  // Wrong code has no signature but the wrong value of the case's own input, so any wrong value will do.
  bool explains(const FailedCell& cell, bool has_assertions) const;
};

// Of `risks`, the bug that explains it. One that records an assertion comes before one that only names the
// cell.
std::optional<Bug> bug_explaining(const FailedCell& cell, const std::vector<CellRisk>& risks,
                                  bool has_assertions);

struct CellExpectation {
  std::vector<CellRisk> risks;
  std::map<std::string, std::string> untraced;  // From a cell's name to the kind of its failure.
};

// Sets each cell's bug, and gives those bugs. Untraced cells have one for each kind.
std::vector<Bug> attribute_cells(std::vector<FailedCell>& cells, const CellExpectation& expected,
                                 bool has_assertions);

}  // namespace assay
