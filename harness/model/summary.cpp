#include "model/summary.h"

#include "model/census.h"

namespace assay {
namespace {

std::string section(std::string_view title, const std::string& body) {
  return body.empty() ? "" : fmt::format("{}\n{}\n", title, indent(body, 2));
}

std::string excerpt(const std::string& output) {
  constexpr std::size_t kFirstLines = 24;
  constexpr std::size_t kLastLines = 6;
  constexpr std::size_t kWidth = 400;
  Strings lines = lines_of(output);
  if (lines.size() > kFirstLines + kLastLines + 1) {
    lines[kFirstLines] =
        fmt::format("[{} more lines in results.json]", lines.size() - kFirstLines - kLastLines);
    lines.erase(lines.begin() + kFirstLines + 1, lines.end() - kLastLines);
  }
  for (std::string& line : lines) line.resize(std::min(line.size(), kWidth));
  return printable(join(lines, "\n"));
}

std::string failures(const Results& results, Detail detail) {
  constexpr std::size_t kInFull = 3;
  constexpr std::size_t kNamed = 20;
  const std::vector<const TestResult*> failed = failures_of(results);
  std::string text;
  Strings named;
  for (std::size_t index = 0; index < failed.size(); ++index) {
    const TestResult& test = *failed[index];
    if (detail == Detail::kLists || index < kInFull) {
      text += describe_test(test) + "\n";
    } else if (named.size() < kNamed) {
      named.push_back(fmt::format("{}: {} ({})", name_of(test.outcome), test.name, noun_for(test.symptom)));
    }
  }
  if (!named.empty() && failed.size() > kInFull + kNamed)
    named.push_back(fmt::format("and {} more, which -v lists", failed.size() - kInFull - kNamed));
  return text + section("Further failures", join(named, "\n"));
}

std::string known_bugs_of_kind(const Results& results, const std::string& kind) {
  struct Sightings {
    Bug bug;
    std::size_t tests = 0, cells = 0;
    std::set<std::string> remarks;
  };
  std::map<std::string, Sightings> by_bug;
  for (const TestResult& test : results.tests) {
    for (const Bug& bug : test.known_bugs()) {
      if (bug.kind != kind) continue;
      Sightings& seen = by_bug.try_emplace(bug.id, Sightings{bug}).first->second;
      ++seen.tests;
      seen.cells += std::ranges::count_if(test.cells, [&](const FailedCell& cell) {
        return cell.bug == bug.id && (cell.bug != kUntraced || cell.kind == kind);
      });
      if (test.cells.empty()) seen.remarks.insert(test.reason);
    }
  }
  std::string text;
  for (const auto& [id, seen] : by_bug) {
    const auto& [bug, tests, cells, remarks] = seen;
    text += fmt::format("{}  {}  ({}{})\n", id, bug.report, counted(tests, "test"),
                        cells == 0 ? "" : ", " + counted(cells, "cell"));
    // Nothing warns a user of wrong code, so it is spelt out.
    if (kind == "wrong-code" && !bug.cause.empty()) text += indent(bug.cause, 2);
    for (const std::string& remark : remarks) text += indent(remark, 2);
  }
  const std::string gloss = kind == "wrong-code" ? ", silently miscompiled" : "";
  return text.empty() ? "" : fmt::format("{}{} ({})\n{}", kind, gloss, by_bug.size(), indent(text, 2));
}

std::string known_bugs(const Results& results) {
  std::string text;
  for (const std::string& kind : kKinds) text += known_bugs_of_kind(results, kind);
  return text;
}

std::string fixed_bugs(const Results& results) {
  std::string text;
  for (const TestResult& test : results.tests) {
    if (test.outcome == Outcome::kFixed) text += fmt::format("{}: {}\n", test.name, test.reason);
  }
  return text;
}

std::string guarded_cases(const Results& results) {
  std::string text;
  for (const TestResult& test : results.tests) {
    if (test.category == Category::kCase && test.bug && test.bug->is_guarded())
      text += fmt::format("{}: {}\n", test.name, name_of(test.outcome));
  }
  return text;
}

std::string devices(const Results& results) {
  std::map<std::string, std::map<std::string, int>> counts;
  for (const TestResult& test : results.tests) {
    if (test.execution.ran()) ++counts[test.execution.device][name_of(test.target.language)];
  }
  std::string text;
  for (const auto& [device, by_target] : counts) {
    Strings parts;
    for (const auto& [target, count] : by_target) parts.push_back(fmt::format("{} {}", count, target));
    text += fmt::format("{}: {}\n", device, join(parts, ", "));
  }
  return text;
}

std::string census_table(const Results& results) {
  if (results.tests.empty()) return "";
  std::string text =
      fmt::format("{:12}{:29}{:22}{}\n", "", "Known bugs", "Tests executed on", "Tests not executed");
  for (const Strings& row : census_rows(results)) {
    text += fmt::format("{:10}  {:>11}  {:>7}  {:>5}  {:>8}  {:>9}   {:>13}  {:>7}\n", row[0], row[1], row[2],
                        row[3], row[4], row[5], row[6], row[7]);
  }
  return text + "\n";
}

// The commonest reasons, on one screen with the verdict.
std::string main_gaps(const Results& results) {
  constexpr std::size_t kShown = 3;
  Strings gaps = describe_gaps(results);
  if (gaps.size() > kShown) {
    const std::size_t hidden = gaps.size() - (kShown - 1);
    gaps.resize(kShown - 1);
    gaps.push_back(fmt::format("{} more reasons, which -v lists", hidden));
  }
  return join(gaps, "\n");
}

}  // namespace

std::string count_outcomes(const Results& results) {
  Strings counts;
  for (const Outcome outcome : kOutcomes) {
    const auto count = std::ranges::count(results.tests, outcome, &TestResult::outcome);
    if (count > 0) counts.push_back(fmt::format("{} {}", count, name_of(outcome)));
  }
  return counts.empty() ? "no test" : join(counts, ", ");
}

std::string not_covered(const Results& results) { return indent(join(describe_gaps(results), "\n"), 0); }

std::vector<const TestResult*> failures_of(const Results& results) {
  std::vector<const TestResult*> failed;
  for (const TestResult& test : results.tests) {
    if (test.failed()) failed.push_back(&test);
  }
  std::ranges::stable_sort(failed, {},
                           [](const TestResult* test) { return index_of(kKinds, test->symptom); });
  return failed;
}

std::string describe_toolchain(const ToolchainRecord& toolchain) {
  return printable(fmt::format("{} ({} {}, {} assertions)", toolchain.name, toolchain.product,
                               toolchain.version, toolchain.assertions ? "with" : "no"));
}

std::string describe_test(const TestResult& test) {
  std::string text = fmt::format("{}: {}\n", name_of(test.outcome), test.name);
  text += indent(excerpt(test.reason), 2);
  if (test.bug)
    text += indent(
        fmt::format("Bug: {} ({}, affects {})", test.bug->report, test.bug->kind, test.bug->affects), 2);
  if (const std::string share = test.execution.share(); test.execution.ran())
    text += indent("Executed on " + test.execution.device + (share.empty() ? "" : ": " + share), 2);
  if (!test.execution.shortfall.empty()) text += indent(why_not_covered(test), 2);
  if (!test.reproduce.empty()) {
    text += fmt::format("  Output:\n{}  To reproduce:\n{}", indent(excerpt(test.output), 4),
                        indent(test.reproduce, 4));
  }
  if (!test.reduce.empty()) text += "  To reduce it to a case:\n" + indent(test.reduce, 4);
  return text;
}

std::string verdict_line(const Results& results, const Strings& objections) {
  const Census census = census_of(results);
  Strings symptoms;
  for (const std::string& kind : kKinds) {
    if (census.failures.contains(kind)) symptoms.push_back(count_of_kind(census.failures.at(kind), kind));
  }
  std::string line = objections.empty() ? "PASS" : "FAIL, " + join(objections, "; ");
  if (!objections.empty() && !symptoms.empty()) line += fmt::format(" ({})", join(symptoms, ", "));
  if (objections.empty() && !census.known_bugs().empty()) line += ", but with " + census.known_bugs();
  std::size_t unexecuted = 0;
  for (const TestResult& test : results.tests)
    unexecuted += std::ranges::count(test.kernels, KernelRecord::kNotExecuted, &KernelRecord::values);
  if (objections.empty() && unexecuted > 0)
    line += fmt::format(", but with {} not executed", counted(unexecuted, "kernel"));
  if (const std::string& shard = results.options.shard.text; !shard.empty())
    line += fmt::format(" (shard {} alone: 'assay merge' judges the whole)", shard);
  return "Verdict: " + line;
}

std::string summarize(const Results& results, Detail detail) {
  std::string text = failures(results, detail);
  if (detail == Detail::kLists) {
    text += section("Known bugs in this toolchain", known_bugs(results)) +
            section("Fixed in this toolchain", fixed_bugs(results)) +
            section("Guarded cases, which no release is known to fail", guarded_cases(results)) +
            section("Executed on", devices(results));
  }
  const bool is_of_the_suite = !std::ranges::all_of(results.tests, &TestResult::is_benchmark);
  if (is_of_the_suite) text += census_table(results);
  const Strings left_out = is_of_the_suite ? describe_left_out(results) : Strings{};
  const std::string gaps = detail == Detail::kLists ? not_covered(results) : main_gaps(results);
  const Scope& scope = results.options.scope;
  return printable(text + section("Not covered", trim(join(left_out + Strings{gaps}, "\n"))) +
                   fmt::format("{}{}: {}\n", describe_toolchain(results.toolchain),
                               scope.is_everything() ? "" : ", for " + scope.text(),
                               count_outcomes(results)));
}

}  // namespace assay
