#pragma once

#include "base/error.h"
#include "base/regex.h"
#include "model/results.h"
#include "testing/cases/case.h"

namespace assay {

inline std::vector<Test> tests_of(const std::vector<Case>& cases) { return {cases.begin(), cases.end()}; }

// The cases, the matrix, the conformance tests, then the library tests. `full` adds those that a default run
// has no time for. All are put on the processors of `scope`, where it names any for their back end.
std::vector<Test> load_suite(const Strings& extra_folders, bool full, const Scope& scope = {});

struct Selection {
  std::vector<Test> tests;
  LeftOut left_out;
};

// The tests that a run with these options takes. Throws Error if there is none.
Selection select_suite(const RunOptions& options);

// Those of them that failed the run `earlier`. Throws Error if one is no longer in the suite.
Selection select_failures(const RunOptions& options, const Results& earlier);

// Of the harness, and of every file that it makes tests and workloads from.
std::string hash_of_suite(const Strings& extra_folders);

// Those of `tests` that are in `scope`, and in whose name `filter` is found, in either case.
template <typename Named>
std::vector<Named> matching(std::vector<Named> tests, const std::string& filter, const Scope& scope) {
  const Regex as_given(filter);  // Its mistakes are reported without our prefix.
  const Regex pattern("(?i)" + filter);
  std::erase_if(
      tests, [&](const Named& test) { return !pattern.found_in(test.name) || !scope.includes(test.target); });
  return tests;
}

// Library tests install packages and take seconds each. So a filter keeps them only if it speaks of them, or
// finds nothing else; "cuda" does not.
template <typename Named>
void drop_unasked_libraries(std::vector<Named>& tests, const std::string& filter, const Scope& scope,
                            auto is_library) {
  const bool are_asked_for =
      !filter.empty() && (Regex("(?i)libraries").found_in(filter) ||
                          std::ranges::all_of(matching(tests, filter, scope), is_library));
  if (!are_asked_for) std::erase_if(tests, is_library);
}

// Like `matching`, but throws Error if none is left.
template <typename Named>
std::vector<Named> select_tests(std::vector<Named> tests, const std::string& filter,
                                const Scope& scope = {}) {
  tests = matching(std::move(tests), filter, scope);
  if (!tests.empty()) return tests;
  if (scope.is_everything()) throw Error("no test's name matches the filter '{}'", filter);
  throw Error("no test for {}{}", scope.text(),
              filter.empty() ? " exists" : fmt::format(" matches the filter '{}'", filter));
}

}  // namespace assay
