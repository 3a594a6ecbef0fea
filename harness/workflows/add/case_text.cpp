#include "workflows/add/case_text.h"

#include <cmath>

#include "base/error.h"
#include "base/installation.h"
#include "testing/cases/case.h"
#include "workflows/add/ranges.h"

namespace assay {
namespace {

using Rows = std::vector<const Survey::Row*>;

std::string slug_of(const std::string& text, std::size_t most_words) {
  static const Regex word("([A-Za-z][A-Za-z0-9]*|[0-9]+)");
  Strings words = word.capture_all(text);
  words.resize(std::min(words.size(), most_words));
  std::string slug = join(words, "-");
  for (char& letter : slug) letter = static_cast<char>(std::tolower(letter));
  return slug;
}

std::string symptom_of(const Recipe& recipe, const Failure& failure) {
  const std::string place = failure.crash.pass.empty() ? "" : fmt::format(" in '{}'", failure.crash.pass);
  const char* deed = failure.kind == "hang" ? "hangs" : failure.kind == "crash" ? "crashes" : "fails";
  return fmt::format("On this input {} {}{}.\nThe cause has not been worked out.", recipe.command, deed,
                     place);
}

std::vector<Signature> signatures_for(const Survey& survey, const Surveyor& surveyor) {
  std::vector<Signature> signatures{surveyor.failure().signature};
  for (const Survey::Row* row : survey.those(Survey::Standing::kBad)) {
    if (!Bug{.signatures = signatures}.shows_in(row->attempt.output))
      signatures.push_back(Failure::of(row->attempt, surveyor.given_signature())->signature);
  }
  return signatures;
}

Strings signature_lines(const std::vector<Signature>& signatures) {
  Strings lines;
  for (const Signature& signature : signatures) {
    for (const std::string& part : signature)
      lines.push_back(fmt::format("SIGNATURE{}: {}", &part == signature.data() ? "" : "-AND", part));
  }
  return lines;
}

Strings release_lines(const Survey& survey) {
  const Catalog catalog = Catalog::load();
  std::vector<MarkedRelease> bad;
  std::vector<MarkedRelease> unfit;
  Strings notes;
  for (const auto& [toolchain, attempt, output, standing] : survey.rows) {
    const Release* release = catalog.find(toolchain->name);
    if (release == nullptr || standing == Survey::Standing::kLacking) continue;
    const bool is_unfit = standing == Survey::Standing::kUnfit;
    unfit.push_back({*release, is_unfit});
    bad.push_back({*release, standing == Survey::Standing::kBad});
    if (is_unfit && attempt.failed()) notes.push_back(release->name);
  }
  Strings lines{"AFFECTS: " + affects_for(bad)};
  if (const Strings exclusions = exclusions_for(unfit); !exclusions.empty()) {
    lines.push_back("UNSUPPORTED: " + join(exclusions, ", "));
    lines.push_back("NOTE: Those cannot read this input" +
                    (notes.empty() ? "." : fmt::format(", or fail in another way ({}).", join(notes, ", "))));
  }
  return lines;
}

// With no good release to ask, only those can be relied on that a compiler may neither drop nor rename.
Strings names_defined_in(const Reproducer& reproducer, bool surely_kept) {
  static const Regex in_ir(R"((?m)^(?:define [^@\n]*)?@([A-Za-z_]\w*)(?:\(| = ))");
  static const Regex in_source(R"(\b([A-Za-z]\w*)\([^(){};]*\) *\{)");
  static const Regex kernels(R"((?:__global__|\(\(global\)\)|kernel) +void +([A-Za-z]\w*)\()");
  static const Regex dispensable(
      R"((?m)^.*\b(internal|private|linkonce(_odr)?|available_externally|external|static|inline|template\b.*\n?.*)\b.*$)");
  const std::string text = read_text(reproducer.file);
  if (!surely_kept) return (reproducer.is_ir() ? in_ir : in_source).capture_all(text);
  const std::string kept = dispensable.replace_all(text, "");
  return (reproducer.is_ir() ? in_ir : kernels.found_in(text) ? kernels : in_source).capture_all(kept);
}

// A pattern that every good release's output has and a wrong one need not, or "". It is a name that
// the input defines, which objects, bitcode and SPIR-V hold as plain bytes too, or else a mark of code.
std::string pattern_to_check(const Reproducer& reproducer, const Rows& good) {
  const auto all_have = [&](const std::string& pattern) {
    const Regex compiled = compile_signature_part(pattern);
    return std::ranges::all_of(good, [&](const Survey::Row* row) {
      return fs::exists(row->output) && compiled.found_in(read_bytes(row->output));
    });
  };
  for (const std::string& name : names_defined_in(reproducer, /*surely_kept=*/good.empty())) {
    // A name of a few letters is in almost any text.
    constexpr std::size_t kShortestTelling = 6;
    std::string pattern =
        name.size() < kShortestTelling ? "{{(^|[^A-Za-z_.])}}" + name + "{{([^A-Za-z]|$)}}" : name;
    if (good.empty() && !reproducer.is_ir()) return name;  // It may be mangled, or not.
    if (all_have(pattern) && !contains(Strings{"if", "for", "while", "switch"}, name)) return pattern;
    if (name.size() < kShortestTelling && all_have(fmt::format("_Z{}{}", name.size(), name)))
      return fmt::format("_Z{}{}", name.size(), name);
  }
  // A SYCL kernel is named after a type.
  if (reproducer.recipe.command == "sycl" && all_have("_ZTS")) return "_ZTS";
  for (const char* mark : {"s_endpgm", "s_setpc_b64", "ret;", "OpFunctionEnd", "define ", ".target sm_",
                           "amdgcn-", "target triple", ".text"}) {
    if (!good.empty() && all_have(mark)) return trim(mark);
  }
  return "";
}

// Whether the judge accepts some good release's output and rejects none: a reduced input often has
// undefined symbols. One that is missing, or too old for an output, has no opinion of it.
bool is_satisfied(const std::string& judge, const Strings& flags, const std::string& mark, const Rows& good) {
  bool has_accepted = false;
  std::string excuse;
  for (const Survey::Row* row : good) {
    if (!fs::exists(row->output) || !mentions(read_bytes(row->output), mark)) return false;
    const Completion done = ask(Strings{installation::judges() / judge, row->output} + flags);
    if (!done.succeeded() && done.status != kExitUsage) return false;
    has_accepted |= done.succeeded();
    if (!done.succeeded()) excuse = first_line(done.output);
  }
  if (!has_accepted && !excuse.empty())
    fmt::print(stderr, "{}, so the case does not call {}\n", excuse, judge);
  return has_accepted;
}

Strings validator_lines(const std::string& cpu, const Rows& good) {
  constexpr int kOldestArchitecture = 75;  // That every ptxas in use assembles for.
  const bool is_recent =
      cpu.starts_with("sm_") && std::strtol(cpu.c_str() + 3, nullptr, 10) >= kOldestArchitecture;
  const std::string arch = "-arch=" + (is_recent ? cpu : fmt::format("sm_{}", kOldestArchitecture));
  if (is_satisfied("ptxas", {arch, "-o", "/dev/null"}, ".target sm_", good))
    return {fmt::format("RUN: ptxas {} %t.out -o %t.cubin", arch)};
  return is_satisfied("spirv-val", {}, "\x03\x02\x23\x07", good) ? Strings{"RUN: spirv-val %t.out"}
                                                                 : Strings{};
}

Strings claim_lines(const std::string& cause, const std::string& report, const std::string& kind,
                    const std::vector<Signature>& signatures, const Survey& survey) {
  const Strings releases = release_lines(survey);
  return split(cause, '\n') + Strings{"BUG: " + report, "KIND: " + kind, releases.front()} +
         signature_lines(signatures) + Strings(releases.begin() + 1, releases.end());
}

std::string as_comments(const Strings& lines, bool is_ir) {
  std::string text;
  for (const std::string& line : lines) text += fmt::format("{} {}\n", is_ir ? ";" : "//", line);
  return text;
}

}  // namespace

std::string complete_draft(const fs::path& file, const std::string& text, const DraftSurvey& found,
                           const CaseFacts& facts) {
  const Header header = read_header(text);
  const Strings lines = lines_of(text);
  const Strings rest(lines.begin() + header.directives.front().line - 1, lines.end());
  const std::string cause =
      !facts.cause.empty() ? facts.cause : header.cause + "\nThe cause has not been worked out.";
  return as_comments(claim_lines(cause, facts.report, found.failure.kind, found.signatures, found.survey),
                     file.extension() == ".ll") +
         join(rest, "\n") + "\n";
}

std::string write_case_text(const Reproducer& reproducer, const Survey& survey, const Surveyor& surveyor,
                            const CaseFacts& facts) {
  const Failure& failure = surveyor.failure();
  const Rows good = survey.those(Survey::Standing::kGood);
  Strings lines = claim_lines(facts.cause.empty() ? symptom_of(reproducer.recipe, failure) : facts.cause,
                              facts.report, failure.kind, signatures_for(survey, surveyor), survey);
  if (good.empty())
    lines.emplace_back("NOTE: No release passes, so the checks below have never been seen to hold.");
  if (failure.kind == "hang")
    lines.push_back(fmt::format("TIMEOUT: {:.0f}", std::ceil(surveyor.limits().seconds)));
  for (const std::string& line : reproducer.recipe.run_lines(reproducer.file))
    lines.push_back("RUN: " + line);
  const std::string pattern = pattern_to_check(reproducer, good);
  if (!pattern.empty()) lines.emplace_back("RUN: FileCheck %s < %t.out");
  lines = lines + validator_lines(reproducer.target().processor, good);
  if (!pattern.empty()) lines.push_back("CHECK: " + pattern);
  return as_comments(lines, reproducer.is_ir()) + "\n" + read_text(reproducer.file);
}

std::string case_name(const std::string& report, const std::string& slug, const Failure& failure) {
  static const Regex on_a_forge(
      R"(^https?://[^/]+/([^/]+/[^/]+)/(?:-/)?(?:issues|pull|merge_requests|discussions)/(\d+))");
  static const Regex elsewhere(R"(^https?://(?:[^/]*\.)?([^/.]+)\.[^/.]+/\D*(\d*))");
  static const std::map<std::string, std::string> trackers{
      {"llvm/llvm-project", "llvm"},
      {"intel/llvm", "intel"},
      {"KhronosGroup/SPIRV-LLVM-Translator", "translator"}};
  const Strings parts =
      on_a_forge.groups(report).value_or(elsewhere.groups(report).value_or(Strings{"", report, ""}));
  const auto known = trackers.find(parts[1]);
  const std::string tracker =
      known != trackers.end() ? known->second : fs::path(parts[1]).filename().string();
  constexpr std::size_t kWords = 5;
  const std::string& said = failure.signature.front();
  const bool says_why = failure.kind != "hang" && is_distinctive(said) && !said.starts_with("arg");
  const std::string symptom = says_why ? said : failure.crash.pass + " " + failure.crash.stage;
  const std::string tail = slug.empty() ? slug_of(symptom, kWords) : slug;
  return slug_of(join({tracker, parts[2], tail.empty() ? failure.kind : tail}, " "), SIZE_MAX);
}

fs::path case_folder(const fs::path& file, const Target& target, bool is_of_opt) {
  if (file.extension() != ".ll" && file.extension() != ".bc")
    return "suites/" + (file.extension() == ".cl" ? "opencl" : name_of(target.language));
  const bool is_of_back_end = !is_of_opt && target.back_end < BackEnd::kHost;
  return "reduced/" + (is_of_back_end ? name_of(target.back_end) : "passes");
}

}  // namespace assay
