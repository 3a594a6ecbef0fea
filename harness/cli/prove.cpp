// The commands about the corpus as a whole: bugs and prove.

#include "cli/grammar.h"
#include "testing/cases/case.h"
#include "testing/suite.h"
#include "workflows/prove/bug_list.h"
#include "workflows/prove/proof.h"

namespace assay {
namespace {

struct ProveCall {
  RunOptions options;
  Strings case_folders;
  ReleaseChoice releases;
  Strings toolchains;
  std::string out = "assay-results/prove";
  int jobs = available_cores();
};

int prove(const ProveCall& call) {
  const Proof proof = Proof::conduct(select_tests(load_corpus(call.case_folders), call.options.filter),
                                     call.releases, call.toolchains, call.options, call.out, call.jobs);
  const Strings disagreements = proof.disagreements();
  fmt::print("{}\n", proof.table());
  for (const std::string& disagreement : disagreements) fmt::print("{}\n", disagreement);
  if (!proof.left_out.empty()) {
    fmt::print("Not run: {}{}\n", join(proof.left_out, ", "),
               call.releases.names.empty() ? " (under their maker's licence; --all installs them)" : "");
  }
  for (const std::string& name : proof.unchecked()) fmt::print("Not checked without them: {}\n", name);
  fmt::print("{} on {}: {}\n", counted(proof.cases.size(), "case"), counted(proof.columns.size(), "release"),
             disagreements.empty() ? "no disagreement" : counted(disagreements.size(), "disagreement"));
  return disagreements.empty() ? kExitOk : kExitToolchainFault;
}

}  // namespace

void define_prove(Grammar& grammar) {
  auto& call = grammar.storage<ProveCall>();
  auto& file = grammar.storage<std::string>();
  const auto list = [&] { return deliver(list_bugs(load_corpus({})), file); };
  add_output_file(*grammar.command("bugs", "List every bug of the corpus, as Markdown", list), file);
  CLI::App& proving = *grammar.command("prove", "Check every AFFECTS and SIGNATURE on the catalog's releases",
                                       [&] { return prove(call); });
  add_filter(proving, call.options.filter);
  add_case_folders(proving, call.case_folders);
  add_jobs(proving, call.jobs);
  add_releases(proving, call.releases);
  proving
      .add_option("--toolchain", call.toolchains,
                  "A toolchain of your own to check on as well; may be repeated")
      ->type_name("DIR");
  proving.add_option("--out", call.out, "Receives a result directory for each release")
      ->type_name("DIR")
      ->capture_default_str();
}

}  // namespace assay
