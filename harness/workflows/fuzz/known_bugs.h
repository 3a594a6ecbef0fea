#pragma once

#include "testing/cases/case.h"
#include "testing/generated/finding.h"
#include "testing/generated/variant.h"
#include "toolchain/toolchain.h"

namespace assay::generated {

// Its operations in order, each with its types as a cell's name has them, and with + between them.
std::string operations_in(const Program& program);

// What the corpus knows of one release's bugs on one variant.
class KnownBugs {
 public:
  KnownBugs(const std::vector<Case>& cases, const Toolchain& toolchain, Variant variant);

  // Whether the operation is known to fail even alone. With it a program would show nothing else.
  bool has_failing_cell(const Node& node);

  // The id of the bug whose signature is in what the tool said, or "". That needs no shrinking.
  std::string by_signature(const Finding& finding) const;

  // The same for a shrunk program, by what the cases' BREAKS name.
  std::string by_operations(const Program& program, const Finding& finding) const;

 private:
  Variant variant_;
  bool has_assertions_;
  std::vector<Case> cases_;
  // By the class of conformance tests, or kFuzz.
  std::multimap<std::string, std::pair<Regex, CellRisk>> risks_;
  std::set<std::string> untraced_;
  std::map<std::string, bool> failing_stems_;
};

}  // namespace assay::generated
