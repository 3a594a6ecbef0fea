// The sections of text that programs wrote: the logs of failures, and the differences in kernels' code.

#include "analysis/compare/code_diff.h"
#include "analysis/compare/opening.h"
#include "analysis/report/sections.h"
#include "analysis/report/widgets.h"

namespace assay {
namespace {

// These keep the page small enough to send, whatever the run.
constexpr std::size_t kBytesForLogs = std::size_t{2} << 20;
constexpr std::size_t kMostDiffs = 150;
constexpr std::size_t kMostLinesOfDiff = 300;

std::string shortened(const std::string& text, std::size_t most) {
  if (text.size() <= most) return text;
  return text.substr(0, most * 3 / 4) + "\n[the rest is in results.json]\n" +
         text.substr(text.size() - (most / 4));
}

// A few of each bug's, so that the many cells of one do not crowd out another's.
std::string known_cells_of(const TestResult& test) {
  constexpr int kForEachBug = 3;
  std::map<std::string, int> counts;
  std::string text;
  for (const FailedCell& cell : test.cells) {
    if (!cell.bug.empty() && ++counts[cell.bug] <= kForEachBug)
      text += fmt::format("{} ({}): {}\n", cell.name, cell.bug, cell.detail);
  }
  return text;
}

Markup coloured(const Strings& lines) {
  Markup text;
  for (std::size_t index = 0; index < std::min(lines.size(), kMostLinesOfDiff); ++index) {
    const std::string& line = lines[index];
    text += markup(line.starts_with('+')   ? "<ins>{}</ins>\n"
                   : line.starts_with('-') ? "<del>{}</del>\n"
                                           : "{}\n",
                   line);
  }
  if (lines.size() > kMostLinesOfDiff)
    text += markup("[{} more lines: assay compare --diff shows all]", lines.size() - kMostLinesOfDiff);
  return lines.empty() ? text : markup(R"(<pre class="diff">{}</pre>)", text);
}

}  // namespace

Markup failures_in_full(const Results& candidate) {
  std::vector<const TestResult*> failed;
  for (const TestResult& test : candidate.tests) {
    if (test.failed() || test.outcome == Outcome::kKnown) failed.push_back(&test);
  }
  std::ranges::stable_sort(failed, {},
                           [](const TestResult* test) { return test->outcome == Outcome::kKnown; });
  Markup all;
  for (const TestResult* test : failed) {
    const std::string log = shortened(trim(test->output + "\n" + known_cells_of(*test)),
                                      std::min<std::size_t>(kBytesForLogs / failed.size(), 16 << 10));
    std::string kinds = test->symptom;
    for (const Bug& bug : test->known_bugs()) kinds += " " + bug.kind;
    all += markup(
        "<details id=\"{}\"{}{}><summary><b>{}</b> {}</summary><p>{}</p><pre>{}</pre><p>To "
        "reproduce:</p>{}{}</details>\n",
        log_anchor(test->name), filterable(name_of(test->target.language), kinds),
        Markup{test->failed() ? " open" : ""}, name_of(test->outcome), test->name,
        test->bug && test->cells.empty() ? test->bug->cause + " " + test->reason : test->reason, log,
        copyable(test->reproduce),
        test->reduce.empty() ? Markup{} : markup("<p>To reduce it to a case:</p>{}", copyable(test->reduce)));
  }
  return all;
}

Markup code_changes(const Comparison& comparison) {
  if (comparison.kernels_compared == 0) return {};
  std::vector<std::pair<const CodeChange*, std::string>> changes;
  for (const CodeChange& change : comparison.code)
    changes.emplace_back(&change, resources_of(change, comparison));
  // Those are asked about first whose resources changed.
  std::ranges::stable_sort(changes, {}, [](const auto& change) { return change.second.empty(); });
  Markup all = markup(R"(<p class="legend">{} Registers and labels are shown without their numbers.</p>)",
                      code_in_words(comparison));
  Markup list;
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const auto& [change, resources] = changes[index];
    const CodeDiff diff = index < kMostDiffs ? diff_of(*change, comparison)
                                             : CodeDiff{.summary = "assay compare --diff shows how"};
    const Markup title = markup("{} <b>{}</b>: {}{}{}", change->test, change->kernel, resources,
                                resources.empty() ? "" : "; ", diff.summary);
    list += markup(diff.lines.empty() ? "<p{}>{}{}</p>\n" : "<details{}><summary>{}</summary>{}</details>\n",
                   filterable(name_of(change->target)), title, coloured(diff.lines));
  }
  return all += markup(R"(<div class="frame">{}</div>)", list);
}

}  // namespace assay
