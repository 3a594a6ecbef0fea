// The commands that try a user's command on releases: sweep, predicate and add.

#include "base/json.h"
#include "cli/count_predicate.h"
#include "cli/grammar.h"
#include "workflows/add/add.h"

namespace assay {
namespace {

constexpr int kCannotTell = 125;

struct SweepOptions {
  Experiment experiment;
  ReleaseChoice releases;
  Strings toolchains;
  bool json = false;
};

struct PredicateOptions {
  Experiment experiment;
  std::string toolchain;
  std::string build;
  bool find_fix = false;
  CountQuestion count;
};

void add_experiment(Grammar& grammar, CLI::App& parent, Experiment& experiment) {
  parent
      .add_option("--signature", experiment.symptom,
                  "Only a failure that prints this counts; {{...}} is an expression")
      ->type_name("TEXT");
  parent.add_option("--timeout", experiment.timeout, "Seconds after which the command counts as hung")
      ->check(number_from(0.01, 1e6))
      ->capture_default_str();
  parent.footer("The command follows --, as in: -- llc -mtriple=amdgcn crash.ll -o /dev/null");
  experiment.command = grammar.foreign_command();
}

void require_command(const Experiment& experiment) {
  if (experiment.command.empty()) throw Error("give the command after --");
}

int print_sweep(const SweepOptions& options) {
  require_command(options.experiment);
  Json json;
  std::set<Attempt::Result> seen;
  const auto rows =
      sweep(options.experiment, options.releases, options.toolchains, options.json, [&](const SweepRow& row) {
        const auto& [name, product, attempt] = row;
        json["results"][name] = attempt.result_name();
        json["details"][name] = attempt.detail;
        seen.insert(attempt.result);
        if (!options.json)
          fmt::print("{}\n", trim(fmt::format("{:19} {:13}{}", name, attempt.result_name(), attempt.detail)));
      });
  json["transitions"] = transitions(rows);
  fmt::print("{}", options.json ? json_text(json) : indent(join(transitions(rows), "\n"), 0));
  if (const Strings names = newly_rejecting(rows); !names.empty() && options.experiment.symptom.empty()) {
    fmt::print(stderr,
               "An earlier release compiled what {} rejected. If that error is the bug, pass its text with "
               "--signature.\n",
               join(names, ", "));
  }
  if (seen.contains(Attempt::Result::kFail)) return kExitToolchainFault;
  if (!seen.contains(Attempt::Result::kPass)) throw Error("no release could run the command");
  return kExitOk;
}

int answer_bisection(const PredicateOptions& options) {
  const bool is_of_a_count = !options.count.baseline.empty();
  if (is_of_a_count && !options.experiment.command.empty())
    throw Error("--slower-than takes a --workload, and no command");
  if (!is_of_a_count) require_command(options.experiment);
  options.experiment.signature();
  const auto cannot_tell = [](const std::string& why) {
    fmt::print("cannot tell: {}\n", why);
    return kCannotTell;
  };
  if (!options.build.empty() &&
      !run({.arguments = {"sh", "-c", options.build}, .streams = Streams::kShowBoth}).succeeded()) {
    return cannot_tell("the build failed");
  }
  Toolchain toolchain;
  try {
    toolchain = open_toolchain(options.toolchain);
  } catch (const Error& failure) {
    // A tree that is there but unusable is this commit's doing, and one that is not there the caller's.
    if (!fs::exists(options.toolchain)) throw;
    return cannot_tell(failure.what());
  }
  const Attempt attempt =
      is_of_a_count ? options.count.answer(toolchain) : options.experiment.conduct(toolchain);
  if (attempt.result == Attempt::Result::kUnsupported) return cannot_tell(attempt.detail);
  fmt::print("{}\n", trim(attempt.result_name() + " " + attempt.detail));
  return attempt.failed() == options.find_fix ? kExitOk : kExitToolchainFault;
}

int print_added_case(const AddOptions& options) {
  const auto [file, text, objections] = add_case(options);
  fmt::print("{}\nWrote {}\n", printable(text), file.string());
  for (const std::string& objection : objections) fmt::print("It is not proven: {}\n", printable(objection));
  if (options.out.empty()) fmt::print("List it with: ./assay bugs --out docs/bugs.md\n");
  return objections.empty() ? kExitOk : kExitToolchainFault;
}

}  // namespace

void define_sweep(Grammar& grammar) {
  auto [command, options] = grammar.command("sweep", "Run a command on every release", print_sweep);
  add_experiment(grammar, command, options.experiment);
  add_releases(command, options.releases);
  command.add_option("--toolchain", options.toolchains, "A build of your own, to try after the releases")
      ->type_name("DIR")
      ->allow_extra_args(false);
  command.add_flag("--json", options.json);
}

void define_predicate(Grammar& grammar) {
  auto [command, options] =
      grammar.command("predicate", "For git bisect run: 0 good, 1 bad, 125 cannot tell", answer_bisection);
  add_experiment(grammar, command, options.experiment);
  command.add_option("--toolchain", options.toolchain, "The build tree")->required();
  command.add_option("--build", options.build, "A shell command to run first")->type_name("COMMAND");
  command.add_flag("--find-fix", options.find_fix, "Swap 0 and 1, to find the commit that fixed it");
  options.count.define_options(command);
}

void define_add(Grammar& grammar) {
  auto [command, options] =
      grammar.command("add", "Reduce a failing input, and write a case", print_added_case);
  command
      .add_option("FILE", options.file,
                  "IR, bitcode, source, clang's reproducer script, or a draft with RUN lines")
      ->required();
  command.add_option("--bug", options.report, "The report, or 'unknown' or 'unreported'")
      ->type_name("URL")
      ->required();
  command.add_option("--name", options.name, "The end of the case's name")->type_name("SLUG");
  command.add_option("--cause", options.cause, "The sentence that opens the case");
  command.add_option("--out", options.out, "A directory of your own cases (default: the corpus)")
      ->type_name("DIR");
  command.add_option("--toolchain", options.toolchain,
                     "The one whose failure is meant; it may be your own build");
  command.add_option("--budget", options.budget, "Seconds for reducing")
      ->check(number_from(0.0, 1e7))
      ->capture_default_str();
  add_experiment(grammar, command, options.experiment);
  add_releases(command, options.releases);
  add_jobs(command, options.jobs);
}

}  // namespace assay
