#include "testing/matrix/recipe.h"

#include "base/error.h"
#include "base/installation.h"
#include "toolchain/invocation.h"
#include "toolchain/products/llvm.h"

namespace assay {
namespace {

using Reach = MatrixRecipe::Reach;

MatrixRecipe read_recipe(const fs::path& file) {
  static const Regex setting(
      R"(^; (TARGET|SOURCES|EXCEPT|FIXED-PROCESSORS|VARIANT|CORE-VARIANT|FULL-VARIANT): (.*)$)");
  MatrixRecipe recipe{file};
  for (const std::string& line : lines_of(read_text(file))) {
    const Strings parts = setting.groups(line).value_or(Strings(3));
    const std::string& key = parts[1];
    if (key == "TARGET") recipe.language = language_named(parts[2]);
    if (key == "SOURCES") recipe.sources = split(parts[2], ' ');
    if (key == "EXCEPT") recipe.excepted_families = split(parts[2], ' ');
    if (key == "FIXED-PROCESSORS") recipe.keeps_its_processors = true;
    if (key.ends_with("VARIANT"))
      recipe.variants.emplace_back(parts[2], key == "VARIANT"        ? Reach::kAll
                                             : key == "CORE-VARIANT" ? Reach::kCore
                                                                     : Reach::kNone);
    recipe.script += (key.empty() ? line : "") + "\n";  // Line numbers stay.
  }
  if (recipe.language == Language::kOther || recipe.variants.empty()) {
    throw Error("{}: a recipe needs a known TARGET and a VARIANT", file.string());
  }
  return recipe;
}

void move_to_processors(const Scope& scope, MatrixRecipe& recipe) {
  const Strings processors = scope.processors_of(back_end_of(recipe.variants.front().first));
  if (processors.empty() || recipe.keeps_its_processors) return;
  std::map<std::string, Reach> moved;
  for (const auto& [variant, reach] : recipe.variants) {
    for (const std::string& processor : processors) {
      Reach& widest = moved.try_emplace(processor + variant.substr(variant.find(' ')), reach).first->second;
      widest = std::min(widest, reach);
    }
  }
  recipe.variants.assign(moved.begin(), moved.end());
}

}  // namespace

std::vector<MatrixRecipe> MatrixRecipe::load(const std::string& folder, const Scope& scope) {
  std::vector<MatrixRecipe> recipes;
  for (const fs::path& file : list_folder(installation::data() / "suites" / folder)) {
    if (file.extension() == ".test") move_to_processors(scope, recipes.emplace_back(read_recipe(file)));
  }
  return recipes;
}

Test MatrixRecipe::instantiate(const std::string& stem, const std::string& variant, Parameters parameters,
                               const Strings& left_open) const {
  const Strings words = split(variant, ' ');
  const bool has_arch = !words.front().starts_with('-');
  // nvcc's -G turns optimisation off.
  const std::string level = contains(words, "-G") ? "0" : Regex(R"(-O(\d))").capture(variant);
  parameters.insert({{"arch", has_arch ? words.front() : ""},
                     {"flags", join({words.begin() + int{has_arch}, words.end()}, " ")},
                     {"ptx", ptx_feature_for(words.front())},
                     {"level", level.empty() ? "" : "-O" + level}});
  const std::string name = fmt::format("{}/{}-{}", stem, file.stem().string(),
                                       join(split(replace_all(variant, "-", " "), ' '), "-"));
  Test test{{.name = name, .level = parse_number<int>(level), .labels = {name_of(language)}}, {}, script};
  for (const auto& [key, value] : parameters) test.text = replace_all(test.text, "%{" + key + "}", value);
  try {
    test.script = read_script(read_header(test.text).directives, left_open);
  } catch (const CaseMistake& mistake) {
    throw Error("{}:{}: {}", file.lexically_relative(installation::data()).string(), mistake.line,
                mistake.message);
  }
  test.target = target_of(test.script.commands);
  test.target.language = language;
  if (language == Language::kCpu) test.target.back_end = BackEnd::kHost;
  return test;
}

}  // namespace assay
