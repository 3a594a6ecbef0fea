#pragma once

#include "model/scope.h"
#include "testing/cases/case.h"

namespace assay {

// How one target compiles any source of the kernel matrix or the library tests: RUN lines with %{parameters},
// and the variants that they are run for.
struct MatrixRecipe {
  using Parameters = std::map<std::string, std::string>;

  fs::path file;
  Language language = Language::kOther;
  Strings sources{"kernel.h"};
  Strings excepted_families;
  bool keeps_its_processors = false;
  std::vector<std::pair<std::string, bool>> variants;  // With whether it is only in a full run.
  std::string script;

  // Those of suites/FOLDER, on the processors of `scope` where it names any for their back end.
  static std::vector<MatrixRecipe> load(const std::string& folder, const Scope& scope);

  // The test is named `stem`, then the recipe and the variant. `parameters` are filled in here, beside those
  // of the variant; those that are `left_open` are for the plan.
  Test instantiate(const std::string& stem, const std::string& variant, Parameters parameters,
                   const Strings& left_open) const;
};

}  // namespace assay
