#include "analysis/compare/blockers.h"

#include <fmt/chrono.h>

#include "model/affects.h"

namespace assay {
namespace {

// Time enough for a fix, and soon enough that someone looks again.
std::string expiry_after(const std::string& today) {
  constexpr int kDays = 90;
  std::tm date{};
  strptime(today.c_str(), "%Y-%m-%d", &date);
  date.tm_mday += kDays;
  return fmt::format("{:%Y-%m-%d}", fmt::gmtime(timegm(&date)));
}

std::string fix_for(const Bug& bug, const ToolchainRecord& toolchain) {
  Products products;
  auto versions = toolchain.products;
  versions.emplace(toolchain.product, toolchain.version);
  for (const auto& [product, text] : versions) {
    if (const auto version = Version::parse(text)) products.emplace(product, *version);
  }
  if (bug.affects.empty()) return "No fix is known.";
  const Affects affects = Affects::parse(bug.affects);
  if (!affects.includes(products, toolchain.assertions))
    return fmt::format("Its case expects it only in {}.", affects.is_none() ? "no release" : bug.affects);
  const std::string release = affects.first_fix(products, toolchain.assertions);
  return release.empty() ? "No later release is known to fix it."
                         : fmt::format("It is fixed in {}.", release);
}

std::string capitalised(std::string text) {
  text.front() = static_cast<char>(std::toupper(text.front()));
  return text;
}

// Without its tests. Differences that give the same title have one cause.
Blocker blocker_for(const Difference& difference, const ToolchainRecord& toolchain) {
  Blocker blocker{.cause = difference.remark, .fix = "No fix is known.", .kind = difference.kind};
  blocker.waiver.metric = difference.metric;
  if (difference.metric == "outcome") {
    const std::string noun = noun_for(difference.kind);
    blocker.title = difference.is_known ? fmt::format("{} {}", capitalised(noun), difference.bug->id)
                                        : fmt::format("Unexpected {} in {}", noun, difference.test);
    if (!difference.bug) return blocker;
    blocker.cause = difference.bug->cause;
    blocker.report = difference.bug->report;
    blocker.fix = fix_for(*difference.bug, toolchain);
    if (difference.is_known && difference.bug->id != kUntraced) blocker.waiver = {.bug = difference.bug->id};
  } else if (difference.metric == "coverage") {
    blocker.title = "Lost coverage: " + difference.remark;
    blocker.cause = "The old toolchain was tested further than the new one.";
    blocker.fix = "";
  } else if (contains(kMeasuredMetrics, difference.metric)) {
    blocker.title = fmt::format("Slower to {}: {}", difference.metric == "exec_time" ? "run" : "compile",
                                difference.test);
    blocker.cause = difference.change.text() + (difference.remark.empty() ? "" : "; " + difference.remark);
  } else if (difference.metric == "peak_memory") {
    blocker.title = "More memory to compile: " + difference.test;
    blocker.cause = difference.change.text();
  } else {
    blocker.title = fmt::format("Worse {} in {}", difference.metric, difference.test);
    blocker.cause =
        fmt::format("{} from {:.0f} to {:.0f}", difference.kernel, difference.before, difference.after);
  }
  return blocker;
}

// Regex::escape would also escape every / and -, in a line that people have to read.
std::string pattern_for(Strings tests) {
  static const Regex special(R"([\\.^$*+?()\[\]{}|])");
  for (std::string& test : tests) test = special.replace_all(test, R"(\\\0)");
  return fmt::format(fmt::runtime(tests.size() == 1 ? "^{}$" : "^({})$"), join(tests, "|"));
}

}  // namespace

std::vector<Blocker> blockers_in(const Comparison& comparison, const std::string& today) {
  std::vector<const Difference*> differences;
  for (const Difference& difference : comparison.still_failing) differences.push_back(&difference);
  std::ranges::copy(comparison.regressions(), std::back_inserter(differences));
  std::vector<Blocker> blockers;
  for (const Difference* difference : differences) {
    if (!difference->blocks()) continue;
    const Blocker own = blocker_for(*difference, comparison.after);
    auto blocker = std::ranges::find(blockers, own.title, &Blocker::title);
    if (blocker == blockers.end()) blocker = blockers.insert(blocker, own);
    if (!mentions(blocker->cause, own.cause)) blocker->cause += ", " + own.cause;
    if (!contains(blocker->tests, difference->test)) blocker->tests.push_back(difference->test);
  }
  for (Blocker& blocker : blockers) {
    if (blocker.waiver.bug.empty()) blocker.waiver.tests = pattern_for(blocker.tests);
    blocker.waiver.reason = "accepted in " + comparison.after.name;
    blocker.waiver.expires = expiry_after(today);
  }
  std::ranges::stable_sort(blockers, {},
                           [](const Blocker& blocker) { return index_of(kKinds, blocker.kind); });
  return blockers;
}

}  // namespace assay
