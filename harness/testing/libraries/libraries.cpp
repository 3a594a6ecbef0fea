#include "testing/libraries/libraries.h"

#include "base/error.h"
#include "base/installation.h"
#include "base/shell.h"
#include "base/toml.h"
#include "testing/matrix/matrix.h"
#include "testing/matrix/recipe.h"
#include "toolchain/features.h"
#include "toolchain/packages.h"
#include "toolchain/products/llvm.h"

namespace assay {
namespace {

LibrarySource read_library_source(const fs::path& file, TomlNode library) {
  const std::string text = read_text(file);
  const auto directive = [&](const char* name) {
    return Regex(fmt::format("(?m)^// {}: (.*)$", name)).capture(text);
  };
  LibrarySource source{fs::path("libraries") / file.parent_path().filename() / file.stem(),
                       file,
                       split(directive("REQUIRES"), ','),
                       directive("LAUNCH"),
                       directive("NOT-EXECUTED"),
                       library["package"].value_or(""),
                       library["include"].value_or("")};
  if (source.launch.empty() == source.why_not_executed.empty() ||
      source.launch.empty() != directive("EXPECT").empty())
    throw Error("{}: a library test has LAUNCH and EXPECT lines, or else NOT-EXECUTED", file.string());
  if (const auto unknown = std::ranges::find_if_not(source.needs, is_feature); unknown != source.needs.end())
    throw Error("{}: unknown feature '{}': see docs/cases.md", file.string(), *unknown);
  // The bitcode of the device libraries is that of LLVM 19.
  if (file.extension() == ".hip") source.needs.emplace_back("llvm-19+");
  return source;
}

Test library_test(MatrixRecipe recipe, const LibrarySource& source, const std::string& variant) {
  const std::string file =
      "%{libraries}/" + (source.file.parent_path().filename() / source.file.filename()).string();
  recipe.script += "; RUN: %assay internal facts %t.module %t.report %t.listing %{arch}";
  recipe.script +=
      source.launch.empty()
          ? fmt::format(" --not-executed {}\n", shell_word(source.why_not_executed))
          : fmt::format(
                "\n; RUN: %assay exec %t.module --kernel run {} | python3 -I %{{libraries}}/expect.py {}\n",
                source.launch, file);
  Test test = recipe.instantiate(source.name, variant, {{"source", file}}, {"libraries", "library"});
  test.category = Category::kLibrary;
  test.labels = test.labels + Strings{"library", source.file.parent_path().filename(), "full"};
  test.limits = kKernelLimits;
  test.is_only_in_full = true;
  test.script.needs = test.script.needs + source.needs;
  test.library_flags = [source, processor = test.target.processor](const Toolchain& toolchain) {
    return source.flags_for({toolchain}, processor);
  };
  return test;
}

}  // namespace

Strings LibrarySource::flags_for(const std::vector<Toolchain>& toolchains,
                                 const std::string& processor) const {
  Strings flags = package.empty() ? Strings{} : Strings{"-I", package_prefix(package) / include};
  if (file.extension() != ".hip") return flags;
  const std::optional<Strings> library = cxx_library_flags(toolchains);
  if (!library) throw Error("needs a C++ library that clang can find");
  return flags + *library + pinned_hip_headers(usual_wave_size(processor)) + pinned_rocm_libraries();
}

std::vector<LibrarySource> library_sources() {
  const fs::path home = installation::data() / "libraries";
  const toml::table libraries = read_toml(home / "libraries.toml");
  std::vector<LibrarySource> sources;
  for (const fs::path& folder : list_folder(home)) {
    const TomlNode library = libraries[folder.filename().string()];
    for (const fs::path& file : list_folder(folder)) {
      if (file.extension() != ".cu" && file.extension() != ".hip") continue;
      if (!library) throw Error("{}: its folder has no table in libraries.toml", file.string());
      sources.push_back(read_library_source(file, library));
    }
  }
  return sources;
}

std::vector<Test> load_library_tests(const Scope& scope) {
  const std::vector<MatrixRecipe> recipes = MatrixRecipe::load("libraries", scope);
  std::vector<Test> tests;
  for (const LibrarySource& source : library_sources()) {
    for (const MatrixRecipe& recipe : recipes) {
      if (!contains(recipe.sources, source.file.extension().string())) continue;
      for (const auto& [variant, reach] : recipe.variants)
        tests.push_back(library_test(recipe, source, variant));
    }
  }
  return tests;
}

}  // namespace assay
