#pragma once

#include "analysis/compare/comparison.h"

// The comparison of one test's numbers.
namespace assay {

struct Comparability {
  std::string other_host;  // Why the two runs' times cannot be held against each other, or "".
  std::size_t benchmarks = 0;
};

void compare_measured(const TestResult& before, const TestResult& after, const Comparability& runs,
                      const Policy& policy, Comparison& comparison);

void compare_memory(const TestResult& before, const TestResult& after, const Comparability& runs,
                    const Policy& policy, Comparison& comparison);

void compare_resources(const TestResult& before, const TestResult& after, const Policy& policy,
                       Comparison& comparison);

// "Straight line strength reduction +0.52 s, ...", or "".
std::string passes_that_moved(const Metrics& from, const Metrics& to, char sign = '+');

}  // namespace assay
