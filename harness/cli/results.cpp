// The commands that read results: compare, merge, export, report and history.

#include "analysis/compare/code_diff.h"
#include "analysis/formats/formats.h"
#include "analysis/history/timeline.h"
#include "analysis/merge.h"
#include "analysis/report/report.h"
#include "base/markdown.h"
#include "cli/grammar.h"
#include "model/assembly.h"

namespace assay {
namespace {

struct ResultsCall {
  Strings folders;
  std::string out;
  std::string format;
  std::string order;
  std::string filter;
  std::string toolchains;
  std::int64_t run = 0;
  bool diff = false;
  bool verbose = false;
  Gate gate;
  HistoryChoice history;
};

// Asking must not create one.
History existing_history(const HistoryChoice& choice) {
  const fs::path file = History::locate(choice.file);
  if (!fs::exists(file))
    throw Error("there is no history at {} yet: do 'assay run', or 'assay history import'", file.string());
  return History(file);
}

Policy policy_with_filter(const ResultsCall& options) {
  Policy policy = policy_of(options.gate);
  policy.filter = options.filter;
  return policy;
}

int compare_results(const ResultsCall& options) {
  const Comparison comparison =
      compare(read_merged(options.folders.at(0)), read_merged(options.folders.at(1)),
              policy_with_filter(options), utc_today());
  const std::string diffs = options.diff ? diffs_as_text(comparison) : "";
  if (options.format == "markdown") {
    deliver(as_markdown(comparison) + (diffs.empty() ? "" : "\n### Code\n\n" + markdown_block(diffs, "diff")),
            options.out);
  } else {
    deliver(differences_as_text(comparison) + diffs + (diffs.empty() ? "" : "\n") + verdict_line(comparison) +
                "\n",
            options.out);
  }
  return comparison.objections.empty() ? kExitOk : kExitToolchainFault;
}

int merge_folders(const ResultsCall& options) {
  std::vector<Results> parts;
  for (const std::string& folder : options.folders) {
    for (const fs::path& file : results_files_in(folder)) parts.push_back(read_results(file));
  }
  const Results merged = merge_results(parts);
  copy_code(merged, options.out);
  return conclude(merged, options.out, options.history,
                  options.verbose ? Detail::kLists : Detail::kOneScreen);
}

int export_results(const ResultsCall& options) {
  const Results results = read_merged(options.folders.at(0));
  return deliver(options.format == "lnt" ? as_lnt(results, options.order) : as_junit(results), options.out);
}

int write_report(const ResultsCall& options) {
  const Policy policy = policy_with_filter(options);
  const auto of_history = [&] {
    History history = existing_history(options.history);
    return Report::of_history(history, options.toolchains);
  };
  const Report report = options.folders.empty() ? of_history() : Report::of_folders(options.folders);
  const Decision decision = decide(report, policy);
  write_atomically(options.out, render_page(report, decision));
  for (const std::string& remark : report.remarks) fmt::print(stderr, "assay: {}\n", remark);
  if (!decision.word.empty())
    fmt::print("Verdict: {}{}{}\n", decision.word, decision.objections.empty() ? "" : ", ",
               printable(join(decision.objections, "; ")));
  fmt::print("Report: {}\n", options.out);
  return kExitOk;
}

int import_into_history(const ResultsCall& options) {
  std::vector<fs::path> files;
  for (const std::string& folder : options.folders)
    std::ranges::copy(results_files_in(folder), std::back_inserter(files));
  History history(History::locate(options.history.file));
  const auto added = std::ranges::count_if(files, [&](const fs::path& file) { return history.record(file); });
  fmt::print("{} added, {} already there\n", counted(added, "run"), files.size() - added);
  return kExitOk;
}

int export_from_history(const ResultsCall& options) {
  write_atomically(fs::path(options.out) / "results.json",
                   existing_history(options.history).results_text(options.run));
  return kExitOk;
}

int ask_history(const ResultsCall& options, const std::string& question) {
  const Timeline timeline = existing_history(options.history)
                                .timeline(question == "runs" ? "^$" : options.filter, options.toolchains);
  if (question != "runs" && timeline.tracks.empty())
    throw Error("no test in the history matches the filter '{}'", options.filter);
  const Policy policy = policy_of(options.gate);
  const Table table = question == "failing" ? onsets_table(timeline)
                      : question == "flaky" ? flakes_table(timeline)
                      : question == "steps" ? steps_table(timeline, find_steps(timeline, policy))
                      : question == "drift" ? drifts_table(timeline, find_drifts(timeline, policy))
                                            : runs_table(timeline);
  fmt::print("{}", table.rows.empty()
                       ? fmt::format("{}: none, in {}\n", table.title, counted(timeline.runs.size(), "run"))
                       : as_text(table));
  return kExitOk;
}

void add_history_query(CLI::App& parent, ResultsCall& options) {
  add_history(parent, options.history);
  parent.add_option("--toolchain", options.toolchains, "Only runs whose toolchain's name matches")
      ->type_name("REGEX");
}

}  // namespace

void define_comparison(Grammar& grammar) {
  auto& options = grammar.storage<ResultsCall>();
  CLI::App& compare = *grammar.command("compare", "Say what changed between two result directories",
                                       [&] { return compare_results(options); });
  compare.add_option("OLD_AND_NEW", options.folders)->expected(2)->required();
  compare.add_option("--format", options.format)->check(CLI::IsMember({"text", "markdown"}));
  add_output_file(compare, options.out);
  add_gate(compare, options.gate);
  add_filter(compare, options.filter);
  compare.add_flag("--diff", options.diff, "Show how the code of each kernel changed");

  CLI::App& merge = *grammar.command("merge", "Join shards, or a run and its benchmarks",
                                     [&] { return merge_folders(options); });
  merge.add_option("DIR", options.folders)->required();
  merge.add_option("--out", options.out)->type_name("DIR")->required();
  add_recording(merge, options.history);
  merge.add_flag("-v,--verbose", options.verbose, "List bugs, devices and gaps");

  CLI::App& exporting = *grammar.command("export", "Write results in another tool's format",
                                         [&] { return export_results(options); });
  exporting.add_option("DIR", options.folders)->expected(1)->required();
  exporting.add_option("--format", options.format)->check(CLI::IsMember({"junit", "lnt"}))->required();
  exporting.add_option("--order", options.order, "LNT's order of the run (default: the toolchain's version)");
  add_output_file(exporting, options.out);

  CLI::App& report = *grammar.command("report", "Write an HTML page", [&] { return write_report(options); });
  report.add_option("DIR", options.folders, "Result directories, the candidate last (default: the history)");
  report.add_option("--out", options.out)->type_name("FILE")->required();
  add_gate(report, options.gate);
  add_filter(report, options.filter);
  add_history_query(report, options);
}

void define_history(Grammar& grammar) {
  auto& options = grammar.storage<ResultsCall>();
  CLI::App& history =
      *grammar.command("history", "List the recorded runs", [&] { return ask_history(options, "runs"); });
  history.fallthrough();  // Its options may follow the question.
  add_history_query(history, options);
  add_filter(history, options.filter);
  add_threshold(history, options.gate)->description("For steps and drift: the move that is tolerated");
  for (const auto& [question, purpose] : {std::pair{"failing", "When each failing test began to fail"},
                                          {"flaky", "Tests that pass and fail with the same binaries"},
                                          {"steps", "Where a metric stepped"},
                                          {"drift", "Counts that crept, by moves too small to be steps"}}) {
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

}  // namespace assay
