#include "cli/conclusion.h"

#include "results/summary.h"
#include "results/verdict.h"
#include "support/error.h"

namespace assay {

fs::path results_folder(const std::string& given, const std::string& subject) {
  static const Regex unsafe(R"([^\w.+-]+)");
  if (!given.empty()) return given;
  return fs::path("assay-results") / join(split(unsafe.replace_all(subject, " "), ' '), "-");
}

int conclude(const Results& results, const fs::path& folder) {
  write_results(results, folder);
  fmt::print("{}Results: {}\n", summarize(results), (folder / "results.json").string());
  return objections_to(results).empty() ? kExitOk : kExitToolchainFault;
}

int report_fault(std::string_view what) {
  fmt::print(stderr, "assay: error: {}\n", what);
  return kExitToolchainFault;
}

}  // namespace assay
