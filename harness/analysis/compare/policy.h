#pragma once

#include "base/files.h"
#include "base/regex.h"
#include "model/results.h"

namespace assay {

struct Waiver {
  std::string tests;   // A regular expression, found anywhere in a test's name.
  std::string metric;  // Or "outcome", or "coverage"; "" waives them all.
  std::string reason;
  std::string expires;  // YYYY-MM-DD, the last day on which it holds.
  std::string bug;      // If it is given, only the failures that are known to be this bug's are waived.

  // For messages.
  std::string subject() const { return bug.empty() ? tests : bug; }
  // As a policy has it.
  std::string as_toml() const;
};

// What a team will and will not ship. docs/compare.md describes the file.
struct Policy {
  std::set<Language> required_targets;
  // By metric: the share by which it may get worse. A metric without one is listed, but fails nothing.
  std::map<std::string, double> thresholds{{"instructions", 0.005},
                                           {"compile_time", 0.05},
                                           {"exec_time", 0.05},
                                           {"occupancy", 0},
                                           {"peak_memory", 0.05}};
  std::vector<Waiver> waivers;
  Scope scope;         // What is outside it is not judged.
  std::string filter;  // Nor are the tests in whose names this is not found. It comes from the command line.

  // 0 for a metric that has none. The heap has that of memory.
  double threshold_of(const std::string& metric) const;

  // Throws Error; a key that it does not know is one.
  static Policy read(const fs::path& file);
};

// The metrics that are compared. All but occupancy are costs.
inline const Strings kMeasuredMetrics{"instructions", "compile_time", "exec_time"};
inline const Strings kStaticMetrics{"spills",          "occupancy",      "registers", "scalar_registers",
                                    "scratch",         "shared_memory",  "code_size", "executed_instructions",
                                    "global_accesses", "shared_accesses"};

}  // namespace assay
