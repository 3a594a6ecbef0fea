#pragma once

#include "model/bug.h"
#include "model/target.h"

namespace assay {

enum class Category : std::uint8_t {
  kCase,
  kKernel,
  kCompileTime,
  kRunTime,
  kConformance,
  kLibrary,
  kProject
};

// What a test is, whatever toolchain it meets. It goes from where the test is made, through the plan,
// into its result.
struct TestInfo {
  std::string name;  // Its path in the suite. Histories are keyed by it.
  Category category = Category::kCase;
  Target target;
  std::string family;        // Of a kernel test or a run-time benchmark, as is the next.
  std::optional<int> level;  // Of optimisation; none if that is left to the compiler.
  Strings labels;  // For CTest and for those who read results.json. The harness asks the fields above.
  std::optional<Bug> bug;  // The one that it is a case of, or in a result, that it was judged against.

  bool is_benchmark() const { return category == Category::kCompileTime || category == Category::kRunTime; }
};

}  // namespace assay
