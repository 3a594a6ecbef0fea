#include "testing/suite.h"

#include "base/installation.h"
#include "model/verdict.h"
#include "testing/generated/conformance/conformance.h"
#include "testing/libraries/libraries.h"
#include "testing/matrix/matrix.h"

namespace assay {
namespace {

void add_risks(const Case& item, std::vector<Test>& matrix) {
  for (const Case::Casualty& casualty : item.breaks) {
    const Regex names(casualty.tests);
    // Random programs are no tests, so only their variant can be misspelt.
    bool found = std::ranges::any_of(generated::variants(), [&](const auto& variant) {
      return !casualty.cells.empty() && names.matches_whole("fuzz/" + variant.name());
    });
    for (Test& test : matrix) {
      if (!names.matches_whole(test.name) ||
          casualty.cells.empty() == (test.category == Category::kConformance))
        continue;
      test.risks.push_back({*item.bug, casualty.affects.value_or(item.affects), casualty.cells});
      found = true;
    }
    const char* sort = casualty.cells.empty() ? "kernel" : "conformance";
    if (!found) throw Error("{}: BREAKS: no {} test is named '{}'", item.file.string(), sort, casualty.tests);
  }
}

std::vector<Test> load_generated(const Scope& scope) {
  std::vector<Test> tests = load_matrix(scope);
  std::ranges::move(generated::conformance_tests(scope), std::back_inserter(tests));
  std::ranges::move(load_library_tests(scope), std::back_inserter(tests));
  return tests;
}

// Few bugs are in one processor's code alone, so each case is tried on those that were asked for. A user's
// own cases name the processors that the user means.
std::vector<Test> cases_on_processors(const std::vector<Case>& cases, const Scope& scope) {
  std::vector<Test> tests;
  for (const Case& item : cases) {
    const Strings processors =
        item.name.starts_with("extra/") ? Strings{} : scope.processors_of(item.target.back_end);
    const std::size_t before = tests.size();
    for (const std::string& processor : processors) {
      const std::optional<Case> moved = processor == item.target.processor ? item : moved_to(processor, item);
      if (moved) tests.push_back(*moved);
    }
    if (tests.size() == before) tests.push_back(item);
  }
  return tests;
}

}  // namespace

std::vector<Test> load_suite(const Strings& extra_folders, bool full, const Scope& scope) {
  const std::vector<Case> cases = load_corpus(extra_folders);
  std::vector<Test> matrix = load_generated(scope);
  // A case's patterns are checked against the usual tests, whichever are run.
  const std::size_t wanted = matrix.size();
  if (!scope.processors.empty()) std::ranges::move(load_generated({}), std::back_inserter(matrix));
  for (const Case& item : cases) add_risks(item, matrix);
  matrix.resize(wanted);
  std::vector<Test> tests = cases_on_processors(cases, scope);
  for (Test& test : matrix) {
    if (full || !test.is_only_in_full) tests.push_back(std::move(test));
  }
  return tests;
}

Selection select_suite(const RunOptions& options) {
  const Scope& scope = options.scope;
  std::vector<Test> suite = load_suite(options.case_folders, /*full=*/true, scope);
  const auto is_library = [](const Test& test) { return test.category == Category::kLibrary; };
  std::erase_if(suite,
                [&](const Test& test) { return test.is_only_in_full && !options.full && !is_library(test); });
  if (!options.full) drop_unasked_libraries(suite, options.filter, scope, is_library);
  Selection selection{select_tests(suite, options.filter, scope)};
  LeftOut& left_out = selection.left_out;
  for (const Test& test : suite) {
    if (scope.includes(test.target)) {
      ++left_out.by_filter;
    } else {
      left_out.add(test, scope);
    }
  }
  left_out.by_filter -= selection.tests.size();
  return selection;
}

Selection select_failures(const RunOptions& options, const Results& earlier) {
  Selection selection = select_suite(options);
  const std::vector<Test> suite = load_suite(options.case_folders, /*full=*/true, earlier.options.scope);
  std::set<std::string> failed;
  for (const TestResult& test : earlier.tests) {
    if (test.is_benchmark() ||
        !(fails_run(test, options.demands) || fails_run(test, earlier.options.demands)))
      continue;
    if (std::ranges::count(suite, test.name, &Test::name) == 0)
      throw Error("{} failed, but is no longer in the suite: if it is a case of your own, pass --cases",
                  test.name);
    failed.insert(test.name);
  }
  selection.left_out.by_filter +=
      std::erase_if(selection.tests, [&](const Test& test) { return !failed.contains(test.name); });
  return selection;
}

std::string hash_of_suite(const Strings& extra_folders) {
  std::vector<fs::path> folders(extra_folders.begin(), extra_folders.end());
  for (const char* name : {"reduced", "suites", "kernels", "libraries", "bench/compile"})
    folders.push_back(installation::data() / name);
  std::set<fs::path> files{installation::executable()};
  std::string names = installation::setting("ASSAY_LIMIT_FACTOR");
  for (const fs::path& folder : folders) {
    for (const auto& entry :
         fs::recursive_directory_iterator(folder, fs::directory_options::follow_directory_symlink)) {
      if (entry.is_regular_file() && entry.path().extension() != ".pyc") files.insert(entry.path());
    }
  }
  for (const fs::path& file : files) names += file.filename();
  // A pinned judge's path names its release.
  for (const fs::path& judge : list_folder(installation::judges())) names += fs::weakly_canonical(judge);
  return hash_text(names + hash_files({files.begin(), files.end()}));
}

}  // namespace assay
