#include "model/outcome.h"

#include "base/error.h"

namespace assay {

std::string gist_of(const std::string& output) {
  // Not a word in an option or a path, nor a banner or a note that only speaks of errors.
  static const Regex telling(
      R"((?m)^((?:.*(?:Assertion .* failed|UNREACHABLE|LLVM ERROR|\b(?:error|fatal)\b *[:#])|Invalid\w+: |RequiresExtension: ).*)$)");
  static const Regex hinting(R"((?m)^(.*(error\b|fatal).*)$)");
  constexpr std::size_t kLongest = 300;
  const Strings lines = split(output, '\n');
  const std::string line = first_capture({telling, hinting}, output);
  return trim(line.empty() && !lines.empty() ? lines.back() : line).substr(0, kLongest);
}

std::string name_of(Outcome outcome) {
  constexpr std::array kNames{"pass", "known", "fixed", "changed", "fail", "unsupported"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

Outcome outcome_named(std::string_view name) {
  for (const Outcome outcome : kOutcomes) {
    if (name_of(outcome) == name) return outcome;
  }
  throw Error("unknown outcome '{}'", name);
}

Judgement judge(const Expectation& expected, const std::optional<std::string>& failure) {
  if (expected.bugs.empty()) return failure ? Judgement{Outcome::kFail, gist_of(*failure)} : Judgement{};
  const Bug& first = expected.bugs.front();
  if (!failure) return {Outcome::kFixed, fmt::format("passes, though AFFECTS is '{}'", first.affects), first};
  if (!expected.broken_tool.empty()) {
    return {Outcome::kChanged, fmt::format("{} fails on trivial input too", expected.broken_tool), first};
  }
  for (const Bug& bug : expected.bugs) {
    if (bug.shows_in(*failure)) return {Outcome::kKnown, "", bug};
  }
  if (const std::string text = failed_assertion(*failure); expected.assertions && !text.empty()) {
    return {Outcome::kKnown, "an assertion that the case does not record: " + text, first};
  }
  return {Outcome::kChanged, "no SIGNATURE matches: " + gist_of(*failure), first};
}

Judgement judge_cells(const Expectation& expected, const std::vector<FailedCell>& cells,
                      const std::vector<Bug>& bugs) {
  const auto unexplained = std::ranges::count(cells, "", &FailedCell::bug);
  if (!expected.broken_tool.empty())
    return {Outcome::kFail, fmt::format("{} fails on trivial input too", expected.broken_tool)};
  if (unexplained == 0) return {Outcome::kKnown, "", bugs.front()};
  const std::string& first = std::ranges::find(cells, "", &FailedCell::bug)->name;
  return {Outcome::kFail, unexplained == 1
                              ? fmt::format("the cell {} failed", first)
                              : fmt::format("{} cells failed, the first being {}", unexplained, first)};
}

}  // namespace assay
