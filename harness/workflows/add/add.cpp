#include "workflows/add/add.h"

#include "base/error.h"
#include "base/installation.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "testing/cases/case.h"
#include "testing/run/lit.h"
#include "toolchain/product.h"
#include "workflows/add/case_text.h"
#include "workflows/add/lowering.h"
#include "workflows/add/reduction.h"
#include "workflows/triage/matches.h"

namespace assay {
namespace {

Reproducer given_reproducer(const AddOptions& options) {
  const fs::path file = fs::absolute(options.file);
  if (file.extension() == ".sh") {
    const CrashScript script = CrashScript::read(file);
    return {script.recipe, script.source};
  }
  if (options.experiment.command.empty()) throw Error("give the command that fails after --");
  return {Recipe::of_command(options.experiment.command, file), file};
}

// Those of the tool's own product, of its foundation (where IR from it may fail too), and of the
// distributions that have it. A translator's release only repeats an LLVM of the catalog.
bool is_worth_asking(const Release& release, const std::string& tool) {
  const Product& maker = *maker_of(tool);
  const Product& product = *product_named(release.product());
  return &product == &maker || product.name == maker.built_on ||
         (product.is_distribution && product.built_on == maker.built_on);
}

// The user's own toolchain comes last.
std::vector<Toolchain> open_toolchains(const AddOptions& options, const std::string& tool) {
  const Catalog catalog = Catalog::load(options.releases);
  const std::optional<Toolchain> own =
      options.toolchain.empty() ? std::nullopt : std::optional(open_toolchain(options.toolchain));
  std::vector<Toolchain> toolchains;
  Progress progress("Opening the catalog");
  for (const Release& release : catalog.releases) {
    progress.advance(static_cast<double>(&release - catalog.releases.data()),
                     static_cast<double>(catalog.releases.size()));
    if (own && own->name == release.name) {
      toolchains.push_back(*own);
    } else if (is_worth_asking(release, tool) && options.releases.includes(release)) {
      toolchains.push_back(open_toolchain(release.name));
    }
  }
  if (own && catalog.find(own->name) == nullptr) toolchains.push_back(*own);
  if (toolchains.empty()) throw Error("none of these releases has {}", tool);
  return toolchains;
}

const Toolchain* preferred_among(const std::vector<Toolchain>& toolchains, const AddOptions& options) {
  if (options.toolchain.empty()) return nullptr;
  const auto named = std::ranges::find(toolchains, options.toolchain, &Toolchain::name);
  return named != toolchains.end() ? &*named : &toolchains.back();
}

void announce(const Survey& survey, const Failure& failure) {
  Strings names;
  for (const Survey::Row* row : survey.those(Survey::Standing::kBad)) names.push_back(row->toolchain->name);
  fmt::print(stderr, "Fails on {}\n  with: {}\n", join(names, " "),
             printable(join(failure.signature, " + ")));
  const std::vector<Case> cases = load_corpus({});
  for (const Case* item : match_cases(failure.crash, cases).same)
    fmt::print(stderr, "  which {} records already\n", item->name);
}

// Text that needs no other file: IR wherever the failure can be had from IR.
Reproducer self_contained(const Reproducer& given, const Survey& survey, Surveyor& surveyor) {
  if (given.is_ir() && !is_bitcode(given.file)) return given;
  // The oldest writes IR that the most releases can read; the newest is the likeliest to succeed.
  const auto bad = survey.those(Survey::Standing::kBad);
  for (const Toolchain* toolchain : {bad.front()->toolchain, bad.back()->toolchain}) {
    if (auto ir = (given.is_ir() ? as_text_ir : as_device_ir)(given, *toolchain, surveyor)) return *ir;
    if (bad.size() == 1) break;
  }
  if (given.is_ir()) throw Error("as text, this bitcode no longer fails");
  fmt::print(stderr, "The failure cannot be had from IR, so the case will be source\n");
  if (auto source = as_lone_source(given, *bad.back()->toolchain, surveyor)) return *source;
  throw Error("the source no longer fails when it is preprocessed, so no case can hold it");
}

// LLVM's parser rejects a byte order mark, and tools go by the suffix.
Reproducer with_clean_ir(const Reproducer& given, Surveyor& surveyor) {
  if (!is_bitcode(given.file) && !given.is_ir()) return given;
  const Reproducer copy{given.recipe, surveyor.fresh(is_bitcode(given.file) ? "input.bc" : "input.ll")};
  write_scratch(copy.file, is_bitcode(given.file) ? read_bytes(given.file) : read_text(given.file));
  return copy;
}

void keep_for_later(const std::string& text, const fs::path& case_file) {
  fs::path file;
  for (int number = 1; file.empty() || fs::exists(file); ++number)
    file = fmt::format("{}.reduced-{}{}", case_file.stem().string(), number, case_file.extension().string());
  write_new(file, text);
  fmt::print(stderr, "The smallest input so far is in {}\n", file.string());
}

// What `assay prove` would object to.
Strings disproof_of(const Case& item, Surveyor& surveyor) {
  const Catalog catalog = Catalog::load();

  const std::vector<Toolchain>& toolchains = surveyor.toolchains();
  const fs::path work = surveyor.fresh("proof");
  Strings objections;
  bool is_borne_out = false;
  const std::string wanted = name_of(item.bug->is_guarded() ? Outcome::kPass : Outcome::kKnown);
  run_in_parallel(
      toolchains.size(), surveyor.jobs(),
      [&](std::size_t index) {
        if (catalog.find(toolchains[index].name) == nullptr) return name_of(Outcome::kUnsupported);
        const Plan plan = make_plan(toolchains[index], tests_of({item}), work / std::to_string(index));
        const TestResult test = run_lit(plan, {.jobs = 1}).tests.front();
        return name_of(test.outcome) + "\n" + test.reason;
      },
      [&](std::size_t index, const std::string& answer) {
        is_borne_out = is_borne_out || first_line(answer) == wanted;
        if (!contains(Strings{"pass", "known", "unsupported"}, first_line(answer)))
          objections.push_back(
              fmt::format("on {}: {}", toolchains[index].name, replace_all(answer, "\n", ", ")));
        return true;
      });
  if (!is_borne_out) objections.push_back(fmt::format("on no release is its outcome '{}'", wanted));
  return objections;
}

// Before any time is spent.
void check_wording(const AddOptions& options) {
  std::string text;
  for (const std::string& line : split(options.cause, '\n')) text += "; " + line + "\n";
  if (split(options.report, '\n').size() != 1)
    throw Error("--bug takes the report's URL, 'unknown' or 'unreported'");
  if (Regex(R"((?m)^; [A-Z-]+:)").found_in(text)) throw Error("--cause is prose, and must hold no directive");
  parse_case("--bug or --cause",
             text + fmt::format("; BUG: {}\n; KIND: crash\n; AFFECTS: none\n; RUN: true\n", options.report));
  options.experiment.signature();
}

fs::path new_file(const AddOptions& options, const fs::path& in_corpus, const Failure& failure,
                  const fs::path& suffix) {
  const fs::path folder =
      options.out.empty() ? fs::canonical(installation::data()) / in_corpus : fs::path(options.out);
  const fs::path file = folder / (case_name(options.report, options.name, failure) + suffix.string());
  if (fs::exists(file)) throw Error("{} exists: choose another --name", file.string());
  return file;
}

AddedCase prove_and_write(const fs::path& file, const std::string& text, Surveyor& surveyor) {
  if (text.size() > kLargestCase) throw Error("a case is 1 MiB at most");
  const fs::path copy = surveyor.fresh(file.filename());
  write_scratch(copy, text);
  fmt::print(stderr, "Proving it\n");
  const Case item = parse_case(copy, text);
  Strings objections = disproof_of(item, surveyor);
  if (!Regex(R"((?m)(^|\| *)(FileCheck|ptxas|spirv-val) )").found_in(item.script.commands))
    objections.emplace_back(
        "nothing was found to check in the output, so an empty one would pass: add a CHECK");
  write_new(file, text);
  return {file, text, objections};
}

// It is not reduced: llvm-reduce knows nothing of the values that it must give.
AddedCase add_draft(const AddOptions& options, const std::string& text) {
  const fs::path given = options.file;
  if (Regex(R"((?m)^\s*(;|//) *(BUG|KIND|AFFECTS):)").found_in(text))
    throw Error("{} is a case already: check it with 'assay prove'", options.file);
  Script script;
  try {
    script = read_script(read_header(text).directives);
  } catch (const CaseMistake& mistake) {
    throw Error("{}:{}: {}", options.file, mistake.line, mistake.message);
  }
  // The one that the fewest toolchains have: llvm-as only prepares the translator's input.
  const auto tool = std::ranges::min_element(script.needs, {}, [](const std::string& need) {
    const Product* maker = maker_of(need);
    return maker == nullptr ? 2 : int{maker->name == "llvm"};
  });
  if (tool == script.needs.end() || tool_named(*tool) == nullptr)
    throw Error("the RUN lines of {} call no compiler", options.file);
  Surveyor surveyor(open_toolchains(options, *tool), {}, options.experiment.signature(), options.jobs);
  const DraftSurvey found =
      survey_draft(given, text, surveyor, preferred_among(surveyor.toolchains(), options));
  announce(found.survey, found.failure);
  const fs::path folder = case_folder(given, target_of(script.commands, given, text), *tool == "opt");
  return prove_and_write(new_file(options, folder, found.failure, given.extension()),
                         complete_draft(given, text, found, {options.report, options.cause}), surveyor);
}

}  // namespace

AddedCase add_case(const AddOptions& options) {
  check_wording(options);
  if (!fs::is_regular_file(options.file)) throw Error("there is no file {}", options.file);
  const Experiment& experiment = options.experiment;
  if (experiment.command.empty() && fs::path(options.file).extension() != ".sh") {
    if (const std::string text = read_text(options.file); is_draft(text)) return add_draft(options, text);
  }
  const Reproducer given = given_reproducer(options);
  Surveyor surveyor(open_toolchains(options, given.recipe.command), experiment.limits(),
                    experiment.signature(), options.jobs);
  const Reproducer clean = with_clean_ir(given, surveyor);
  Survey survey = surveyor.survey(clean, preferred_among(surveyor.toolchains(), options));
  if (survey.those(Survey::Standing::kBad).empty())
    throw Error("what fails on this input fails on trivial input too");
  announce(survey, surveyor.failure());
  const Reproducer start = self_contained(clean, survey, surveyor);
  if (start.file != clean.file) survey = surveyor.survey(start);
  if (survey.those(Survey::Standing::kBad).empty()) throw Error("the failure comes and goes from run to run");

  const fs::path folder = case_folder(start.file, start.target(), start.recipe.command == "opt");
  const fs::path file = new_file(options, folder, surveyor.failure(), start.file.extension());
  Reduction reduction(start, survey, surveyor);
  try {
    reduction.run(options.budget);
    const Reproducer reduced = reduction.result();
    const CaseFacts facts{options.report, options.cause};
    return prove_and_write(file, write_case_text(reduced, surveyor.survey(reduced), surveyor, facts),
                           surveyor);
  } catch (...) {
    keep_for_later(reduction.best(), file);
    throw;
  }
}

}  // namespace assay
