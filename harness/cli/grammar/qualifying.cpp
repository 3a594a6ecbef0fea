// The commands that read results.

#include "cli/grammar/grammar.h"

namespace assay {
namespace {

void add_history_query(CLI::App& parent, QualifyOptions& options) {
  add_history(parent, options.history);
  parent.add_option("--toolchain", options.toolchains, "Only runs whose toolchain's name matches")
      ->type_name("REGEX");
}

void define_comparison(Grammar& grammar) {
  CLI::App& app = grammar.app();
  auto& options = grammar.storage<QualifyOptions>();
  CLI::App& compare = *grammar.command(app, "compare", "Say what changed between two result directories",
                                       [&] { return compare_results(options); });
  compare.add_option("OLD_AND_NEW", options.folders)->expected(2)->required();
  compare.add_option("--format", options.format)->check(CLI::IsMember({"text", "markdown"}));
  compare.add_option("--out", options.out, "In place of standard output")->type_name("FILE");
  add_gate(compare, options.gate);

  CLI::App& merge = *grammar.command(app, "merge", "Join shards, or a run and its benchmarks",
                                     [&] { return merge_folders(options); });
  merge.add_option("DIR", options.folders)->required();
  merge.add_option("--out", options.out)->type_name("DIR")->required();
  add_recording(merge, options.history);

  CLI::App& exporting = *grammar.command(app, "export", "Write results in another tool's format",
                                         [&] { return export_results(options); });
  exporting.add_option("DIR", options.folders)->expected(1)->required();
  exporting.add_option("--format", options.format)->check(CLI::IsMember({"junit", "lnt"}))->required();
  exporting.add_option("--order", options.order, "LNT's order of the run (default: the toolchain's version)");
  exporting.add_option("--out", options.out, "In place of standard output")->type_name("FILE");

  CLI::App& report =
      *grammar.command(app, "report", "Write an HTML page", [&] { return write_report(options); });
  report.add_option("DIR", options.folders, "Result directories, the candidate last (default: the history)");
  report.add_option("--out", options.out)->type_name("FILE")->required();
  add_gate(report, options.gate);
  add_history_query(report, options);
}

void define_history(Grammar& grammar) {
  CLI::App& app = grammar.app();
  auto& options = grammar.storage<QualifyOptions>();
  CLI::App& history = *grammar.command(app, "history", "List the recorded runs",
                                       [&] { return ask_history(options, "runs"); });
  history.fallthrough();  // Its options may follow the question.
  add_history_query(history, options);
  add_filter(history, options.filter);
  for (const auto& [question, purpose] : {std::pair{"failing", "When each failing test began to fail"},
                                          {"flaky", "Tests that pass and fail with the same binaries"},
                                          {"steps", "Where a metric stepped"}}) {
    grammar.command(history, question, purpose,
                    [&, asked = question] { return ask_history(options, asked); });
  }
  grammar
      .command(history, "import", "Record result directories", [&] { return import_into_history(options); })
      ->add_option("DIR", options.folders)
      ->required();
  CLI::App& exporting = *grammar.command(history, "export", "Write a run's results.json",
                                         [&] { return export_from_history(options); });
  exporting.add_option("ID", options.run)->required();
  exporting.add_option("--out", options.out)->type_name("DIR")->required();
}

}  // namespace

void define_qualifying(Grammar& grammar) {
  define_comparison(grammar);
  define_history(grammar);
}

}  // namespace assay
