#include "testing/matrix/matrix.h"

#include "base/installation.h"
#include "testing/kit/family.h"
#include "testing/matrix/recipe.h"

namespace assay {
namespace {

Test kernel_test(const MatrixRecipe& recipe, const fs::path& source, const std::string& variant,
                 bool is_only_in_full) {
  const std::string family = source.parent_path().filename();
  const char* opencl = source.extension() == ".cl" ? "-x cl -cl-std=CL2.0" : "-x clcpp -cl-std=clc++2021";
  Test test = recipe.instantiate("kernels/" + family, variant,
                                 {{"family", family}, {"source", source.filename()}, {"opencl", opencl}},
                                 {"kernels"});
  test.category = Category::kKernel;
  test.family = family;
  test.labels = test.labels + Strings{"kernel", family};
  test.limits = kKernelLimits;
  test.is_only_in_full = is_only_in_full;
  if (is_only_in_full) test.labels.emplace_back("full");
  return test;
}

}  // namespace

std::vector<Test> load_matrix(const Scope& scope) {
  const std::vector<MatrixRecipe> recipes = MatrixRecipe::load("matrix", scope);
  std::vector<Test> tests;
  for (const fs::path& folder : list_folder(installation::data() / "kernels")) {
    for (const MatrixRecipe& recipe : recipes) {
      const auto source = std::ranges::find_if(
          recipe.sources, [&](const std::string& name) { return fs::exists(folder / name); });
      if (source == recipe.sources.end() || contains(recipe.excepted_families, folder.filename().string()))
        continue;
      const auto usual =
          is_core_family(folder.filename()) ? MatrixRecipe::Reach::kCore : MatrixRecipe::Reach::kAll;
      for (const auto& [variant, reach] : recipe.variants)
        tests.push_back(kernel_test(recipe, folder / *source, variant, reach > usual));
    }
  }
  return tests;
}

}  // namespace assay
