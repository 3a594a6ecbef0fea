#include "analysis/compare/opening.h"

#include "base/markdown.h"
#include "model/assembly.h"
#include "model/summary.h"

namespace assay {
namespace {

std::vector<std::pair<const char*, Strings>> headed_lists(const Balance& balance) {
  const auto or_nothing = [](const Strings& phrases) {
    return phrases.empty() ? Strings{"nothing"} : phrases;
  };
  return {{"Gains", or_nothing(balance.gains)},
          {"Loses", or_nothing(balance.losses)},
          {"Not tested", or_nothing(balance.untested)}};
}

std::string wrapped(const std::string& text, int margin) {
  constexpr std::size_t kWidth = 110;
  Strings lines{""};
  for (const std::string& word : split(text, ' ')) {
    if (!lines.back().empty() && margin + lines.back().size() + word.size() >= kWidth) lines.emplace_back();
    lines.back() += (lines.back().empty() ? "" : " ") + word;
  }
  return indent(join(lines, "\n"), margin);
}

}  // namespace

std::string code_in_words(const Comparison& comparison) {
  if (comparison.kernels_compared == 0) return "";
  const std::size_t callees = std::ranges::count(comparison.code, kCalledFunctions, &CodeChange::kernel);
  return fmt::format("The code of {} of {} changed{}.", comparison.code.size() - callees,
                     counted(comparison.kernels_compared, "kernel"),
                     callees == 0 ? "" : ", and that of the called functions in " + counted(callees, "test"));
}

Strings footnotes_of(const Comparison& comparison) {
  Strings notes;
  const auto waived = std::ranges::count_if(
      comparison.regressions(), [](const Difference* regression) { return !regression->blocks(); });
  if (waived > 0) notes.push_back(fmt::format("The policy waives {}.", counted(waived, "regression")));
  if (!comparison.out_of_scope.empty())
    notes.push_back(fmt::format("Outside {}, {} not judged.", comparison.scope.text(),
                                counted(comparison.out_of_scope.size(), "new failure") +
                                    (comparison.out_of_scope.size() == 1 ? " is" : " are")));
  if (const std::string code = code_in_words(comparison); !code.empty()) notes.push_back(code);
  if (const std::size_t same = comparison.not_timed.size(); same > 0)
    notes.push_back(fmt::format("{} the same code, and {} not timed.",
                                counted(same, "benchmark") + (same == 1 ? " has" : " have"),
                                same == 1 ? "was" : "were"));
  return notes;
}

std::string circumstances_of(const Blocker& blocker) {
  Strings sentences{blocker.fix};
  if (blocker.report == "unreported") sentences.emplace_back("It has not been reported.");
  if (!mentions(blocker.title, blocker.tests.front())) {
    sentences.push_back(fmt::format(
        "It shows in {}{}.", blocker.tests.front(),
        blocker.tests.size() > 1 ? " and " + counted(blocker.tests.size() - 1, "other test") : ""));
  }
  return trim(join(sentences, " "));
}

std::string balance_as_text(const Comparison& comparison) {
  std::string text = fmt::format("Old: {}\nNew: {}\n", describe_toolchain(comparison.before),
                                 describe_toolchain(comparison.after));
  if (!comparison.scope.is_everything()) text += fmt::format("For: {}\n", comparison.scope.text());
  text += fmt::format("\n{}. {}\n\n", decision_on(comparison), comparison.balance.summary());
  for (const auto& [heading, phrases] : headed_lists(comparison.balance)) {
    text += fmt::format("{}\n", heading);
    for (const std::string& phrase : phrases) text += wrapped(phrase, 4).substr(2);
  }
  const Strings notes = footnotes_of(comparison);
  return printable(text + (notes.empty() ? "" : "\n" + wrapped(join(notes, " "), 0)) + "\n");
}

std::string blockers_as_text(const Comparison& comparison) {
  const std::vector<Blocker>& blockers = comparison.balance.blockers;
  if (blockers.empty()) return "";
  std::string text = "Blockers, each with the lines for a policy that accepts it\n";
  for (const Blocker& blocker : blockers) {
    text += indent(blocker.title + (mentions(blocker.report, "://") ? "  " + blocker.report : ""), 2) +
            wrapped(blocker.cause, 4) + wrapped(circumstances_of(blocker), 4) +
            indent(blocker.waiver.as_toml(), 6) + "\n";
  }
  return printable(text);
}

std::string opening_as_markdown(const Comparison& comparison) {
  std::string text =
      fmt::format("\n**{}.** {}\n", decision_on(comparison),
                  markdown_text(join(Strings{comparison.balance.summary()} + footnotes_of(comparison), " ")));
  for (const auto& [heading, phrases] : headed_lists(comparison.balance)) {
    text += fmt::format("\n### {}\n\n", heading);
    for (const std::string& phrase : phrases) text += fmt::format("- {}\n", markdown_text(phrase));
  }
  if (!comparison.balance.blockers.empty()) text += "\n### Blockers\n";
  for (const Blocker& blocker : comparison.balance.blockers) {
    const std::string report = mentions(blocker.report, "://") ? " " + blocker.report : "";
    text += fmt::format("\n#### {}\n\n{}\n\n{}\n\n{}", markdown_text(blocker.title),
                        markdown_text(blocker.cause), markdown_text(circumstances_of(blocker) + report),
                        markdown_block(blocker.waiver.as_toml(), "toml"));
  }
  return text;
}

}  // namespace assay
