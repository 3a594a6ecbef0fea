#pragma once

#include "model/scope.h"
#include "testing/cases/case.h"

namespace assay {

// How one target compiles any source of the kernel matrix or the library tests: RUN lines with %{parameters},
// and the variants that they are run for.
struct MatrixRecipe {
  using Parameters = std::map<std::string, std::string>;

  // The families for which a default run has a variant. A full run has it for all.
  enum class Reach : std::uint8_t { kAll, kCore, kNone };

  fs::path file;
  Language language = Language::kOther;
  Strings sources{"kernel.h"};
  Strings excepted_families;
  bool keeps_its_processors = false;
  std::vector<std::pair<std::string, Reach>> variants;
  std::string script;

  // Those of suites/FOLDER, on the processors of `scope` where it names any for their back end.
  static std::vector<MatrixRecipe> load(const std::string& folder, const Scope& scope);

  // The test is named `stem`, then the recipe and the variant. `parameters` are filled in here, beside those
  // of the variant; those that are `left_open` are for the plan.
  Test instantiate(const std::string& stem, const std::string& variant, Parameters parameters,
                   const Strings& left_open) const;
};

}  // namespace assay
