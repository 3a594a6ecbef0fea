#pragma once

#include "testing/project/launches.h"

// Whether two builds of a kernel computed the same.
namespace assay {

// What one launch left behind.
struct Outputs {
  Call::Arrays before, after;
  std::string printed;

  // Or else agreement would say nothing.
  bool has_any_effect(const Leeway& leeway) const;
};

// For each label under which they disagree, how: "arg1[3] is 30, not 16414, and 12 more of 64 differ".
std::map<std::string, std::string> disagreements(const Outputs& expected, const Outputs& found,
                                                 const Leeway& leeway);

}  // namespace assay
