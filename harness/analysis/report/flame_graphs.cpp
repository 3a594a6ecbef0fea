#include <cmath>

#include "analysis/compare/shifts.h"
#include "analysis/report/sections.h"
#include "analysis/report/widgets.h"

namespace assay {
namespace {

// It grows downwards: passes are in the first row, and what they call is below them.
class FlameGraph {
 public:
  FlameGraph(const TestResult* before, const TestResult& after)
      : is_difference_(before != nullptr),
        whole_((is_difference_ ? *before : after).metrics.at("instructions")) {
    if (is_difference_) add(before->profile.stacks, &Shift::before);
    add(after.profile.stacks, &Shift::after);
    measure(root_);
  }

  Markup draw() const {
    return markup(R"(<svg class="flames" role="img" width="100%" height="{}">{}</svg>)", kRowHeight * rows_,
                  draw_below(root_, 0, 0));
  }

 private:
  static constexpr int kRowHeight = 17;

  struct Node {
    Shift shift;
    double width = 0;  // The greater of old and new, so that what has gone is seen too.
    std::map<std::string, Node> children;
  };

  void add(const Metrics& stacks, double Shift::* side) {
    for (const auto& [stack, instructions] : stacks) {
      Node* node = &root_;
      const Strings names = split(stack, ';');
      for (const std::string& name : names) (node = &node->children[name])->shift.*side += instructions;
      rows_ = std::max(rows_, names.size());
    }
  }

  double measure(Node& node) {
    for (auto& [name, child] : node.children) node.width += measure(child);
    if (&node != &root_) most_moved_ = std::max(most_moved_, std::fabs(node.shift.after - node.shift.before));
    return node.width = std::max({node.width, node.shift.before, node.shift.after});
  }

  Markup draw_box(const std::string& name, const Node& node, double left, int row) const {
    constexpr double kNotable = 0.1;
    constexpr double kRoomForAName = 0.03;
    const Shift& shift = node.shift;
    const double strength = is_difference_ ? std::fabs(shift.after - shift.before) / most_moved_ : 0;
    const std::string change = strength < kNotable ? "" : shift.share_of(whole_) + " ";
    const std::string old_count = is_difference_ ? format_metric("instructions", shift.before) + " to " : "";
    return markup(
        R"svg(<svg x="{:.3f}%" y="{}" width="{:.3f}%" height="16"><title>{}{}: {}{}</title>)svg"
        R"svg(<rect width="100%" height="100%" fill="hsl({} {:.0f}% {:.0f}%)"/><text x="3" y="12">{}</text></svg>)svg",
        100 * left / root_.width, row * kRowHeight, 100 * node.width / root_.width, change, name, old_count,
        format_metric("instructions", shift.after), shift.after > shift.before ? 5 : 212,
        90 * std::sqrt(strength), 91 - (23 * strength),
        node.width < kRoomForAName * root_.width ? "" : change + name);
  }

  Markup draw_below(const Node& parent, double left, int row) const {
    constexpr double kNarrowest = 0.001;
    Markup boxes;
    for (const auto& [name, node] : parent.children) {
      if (node.width >= kNarrowest * root_.width) {
        boxes += draw_box(name, node, left, row);
        boxes += draw_below(node, left, row + 1);
      }
      left += node.width;
    }
    return boxes;
  }

  bool is_difference_;
  double whole_;
  double most_moved_ = 1;
  std::size_t rows_ = 0;
  Node root_;
};

bool has_stacks(const TestResult& test) {
  return !test.profile.stacks.empty() && test.metrics.contains("instructions");
}

const TestResult* with_stacks(const Results& results, const std::string& name) {
  const auto found = std::ranges::find(results.tests, name, &TestResult::name);
  return found != results.tests.end() && has_stacks(*found) ? &*found : nullptr;
}

Markup folded_graph(const TestResult* before, const TestResult& after, const std::string& summary,
                    bool is_open) {
  return markup(R"(<details {}{}><summary>{}: {}</summary>{}</details>)",
                filterable(name_of(after.target.language)), Markup{is_open ? " open" : ""},
                replace_all(after.name, "bench/compile/", ""), summary, FlameGraph(before, after).draw());
}

}  // namespace

Markup flame_graphs(const Report& report, const Decision& decision) {
  // Each takes about 100 KB of the page.
  constexpr std::size_t kMostGraphs = 12;
  std::multimap<double, std::function<Markup()>, std::greater<>> by_interest;
  if (report.baseline() == nullptr) {
    for (const TestResult& test : report.candidate()->tests) {
      if (!has_stacks(test)) continue;
      const double count = test.metrics.at("instructions");
      by_interest.emplace(count, [&test, count] {
        return folded_graph(nullptr, test, format_metric("instructions", count), false);
      });
    }
  } else {
    for (const Difference& difference : decision.comparisons.front().compile_time) {
      const TestResult* before = with_stacks(*report.baseline(), difference.test);
      const TestResult* after = with_stacks(*report.candidate(), difference.test);
      if (before == nullptr || after == nullptr ||
          (!difference.is_regression && difference.verdict != Verdict::kFaster))
        continue;
      // Every slowdown comes before any gain.
      by_interest.emplace(
          difference.is_regression ? difference.change.ratio : -difference.change.ratio, [=, &difference] {
            return folded_graph(before, *after, difference.change.text(), difference.is_regression);
          });
    }
  }
  if (by_interest.empty()) return {};
  Markup all = markup(
      R"(<p class="legend">A box is as wide as its instructions, with what it calls below it. {}{}</p>)",
      report.baseline() != nullptr ? "Red has grown and blue has shrunk, by a share of the whole compile."
                                   : "",
      by_interest.size() > kMostGraphs
          ? fmt::format(" These are the first {} of {}.", kMostGraphs, by_interest.size())
          : "");
  std::size_t drawn = 0;
  for (const auto& [interest, draw] : by_interest) {
    if (drawn++ < kMostGraphs) all += draw();
  }
  return all;
}

}  // namespace assay
