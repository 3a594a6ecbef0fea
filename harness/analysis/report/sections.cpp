#include "analysis/report/sections.h"

#include "analysis/compare/kernel_tables.h"
#include "analysis/report/charts.h"
#include "analysis/report/widgets.h"
#include "model/summary.h"

namespace assay {
namespace {

// These keep the page small enough to send, whatever the run.
constexpr std::size_t kMostTrendRows = 200;
constexpr std::size_t kMostCharts = 24;

Markup in_a_row(const Markup& charts) {
  return charts.source.empty() ? charts : markup(R"(<div class="charts">{}</div>)", charts);
}

Chart::Line curve_of(const TestResult& test, const std::string& metric, const std::string& toolchain) {
  Chart::Line line{toolchain};
  for (const auto& [name, value] : test.metrics) {
    const auto size =
        name.starts_with(metric + ".") ? parse_number<double>(name.substr(metric.size() + 1)) : std::nullopt;
    if (size) line.points.emplace_back(*size, value);
  }
  std::ranges::sort(line.points);
  if (test.metrics.contains("growth")) line.name += fmt::format(", N^{:.1f}", test.metrics.at("growth"));
  return line;
}

Chart failures_over_time(const Timeline& timeline) {
  const auto day = [](const Timeline::Run& run) { return run.started.substr(0, 10); };
  Chart chart{"Tests that fail, by run", "", day(timeline.runs.front()), day(timeline.runs.back())};
  chart.lines = {{"fail or changed"}, {"known"}};
  std::vector<std::array<int, kOutcomes.size()>> counts(timeline.runs.size());
  for (const Timeline::Track& track : timeline.tracks) {
    auto* count = counts.data();
    for (const auto& outcome : track.outcomes) {
      if (outcome) ++(*count)[static_cast<std::size_t>(*outcome)];
      ++count;
    }
  }
  for (std::size_t run = 0; run < counts.size(); ++run) {
    const auto count_of = [&](Outcome outcome) { return counts[run][static_cast<std::size_t>(outcome)]; };
    chart.lines[0].points.emplace_back(run, count_of(Outcome::kFail) + count_of(Outcome::kChanged));
    chart.lines[1].points.emplace_back(run, count_of(Outcome::kKnown));
  }
  return chart;
}

Chart trend_of(const Timeline::Series& series, const Timeline& timeline) {
  const auto day = [&](int run) { return timeline.runs[run].started.substr(0, 10); };
  Chart chart{series.test + ": " + series.metric, series.metric, day(series.runs.front()),
              day(series.runs.back())};
  chart.lines = {{}};
  for (std::size_t point = 0; point < series.runs.size(); ++point)
    chart.lines[0].points.emplace_back(series.runs[point], series.values[point]);
  return chart;
}

}  // namespace

Markup own_kernels(const Report& report) {
  Markup tables;
  for (const Table& table : kernel_tables(report.baseline(), *report.candidate())) tables += draw(table);
  return tables;
}

Markup changes(const std::vector<Comparison>& comparisons) {
  Markup all;
  for (const Comparison& comparison : comparisons) {
    for (Table table : tables_of(comparison, /*has_all_resources=*/true)) {
      if (comparisons.size() > 1) table.title += ", against " + comparison.before.name;
      all += draw(table);
    }
  }
  return all;
}

Markup scaling_curves(const Report& report) {
  Markup charts;
  for (const TestResult& test : report.candidate()->tests) {
    const TestResult* old = nullptr;
    if (curve_of(test, "compile_time", "").points.size() < 2) continue;
    if (report.baseline() != nullptr) {
      const auto found = std::ranges::find(report.baseline()->tests, test.name, &TestResult::name);
      if (found != report.baseline()->tests.end() && found->counter == test.counter) old = &*found;
    }
    const std::string metric = test.counter.empty() ? "compile_time" : "instructions";
    Chart chart{fs::path(test.name).filename().string() + ": " + metric, metric, "", "", true};
    chart.lines = {curve_of(test, metric, "new")};
    if (chart.lines[0].points.empty()) continue;
    chart.target = name_of(test.target.language);
    if (old != nullptr) chart.lines.push_back(curve_of(*old, metric, "old"));
    chart.first_x = fmt::format("N = {}", chart.lines[0].points.front().first);
    chart.last_x = fmt::format(
        "{}", std::max(chart.lines[0].points.back().first,
                       chart.lines.back().points.empty() ? 0 : chart.lines.back().points.back().first));
    charts += draw(chart);
  }
  return in_a_row(charts);
}

Markup trends(const Timeline& timeline) {
  const std::vector<Step> steps = find_steps(timeline);
  // The latest steps first, then the benchmarks that held steady.
  std::vector<const Timeline::Series*> shown;
  const auto show = [&](const Timeline::Series* series) {
    if (shown.size() < kMostCharts && series->values.size() > 1 && !contains(shown, series))
      shown.push_back(series);
  };
  for (const Step& step : steps) show(step.series);
  for (const Timeline::Series& series : timeline.series) {
    if (contains(kMeasuredMetrics, series.metric)) show(&series);
  }
  Markup charts = draw(failures_over_time(timeline));
  for (const Timeline::Series* series : shown) charts += draw(trend_of(*series, timeline));
  Markup all = in_a_row(charts);
  for (const Table& table : {onsets_table(timeline), flakes_table(timeline), steps_table(timeline, steps),
                             drifts_table(timeline, find_drifts(timeline))})
    all += draw(table, kMostTrendRows);
  return all;
}

Markup provenance(const Report& report) {
  Table table{"Toolchains and hosts", {""}};
  for (const char* title : {"name", "version", "vendor", "revision", "assertions", "hash", "path",
                            "back ends", "host", "devices", "started", "filter", "outcomes"}) {
    table.rows.push_back({title});
  }
  for (const auto& [role, results] : {std::pair{"new", report.candidate()}, {"old", report.baseline()}}) {
    if (results == nullptr) continue;
    const auto& [toolchain, host] = std::tie(results->toolchain, results->host);
    std::set<std::string> devices;
    for (const TestResult& test : results->tests) devices.insert(test.execution.device);
    devices.erase("");
    const Strings facts{
        toolchain.name,
        toolchain.product + " " + toolchain.version,
        toolchain.vendor,
        toolchain.revision,
        toolchain.assertions ? "on" : "off",
        toolchain.hash,
        toolchain.path,
        join(toolchain.targets, " "),
        fmt::format("{}: {}, {}, {}", host.name, host.cpu, counted(host.cores, "core"), host.system),
        join({devices.begin(), devices.end()}, "; "),
        results->started,
        results->options.filter,
        count_outcomes(*results)};
    table.columns.emplace_back(role);
    for (std::size_t row = 0; row < facts.size(); ++row) table.rows[row].push_back(facts[row]);
  }
  Table gaps{"Not covered", {"why, and how many tests"}};
  for (const std::string& line : lines_of(not_covered(*report.candidate()))) gaps.rows.push_back({line});
  return draw(table) += draw(gaps);
}

}  // namespace assay
