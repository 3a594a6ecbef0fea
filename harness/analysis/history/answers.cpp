#include "analysis/history/timeline.h"

namespace assay {

Table runs_table(const Timeline& timeline) {
  Table table{"Runs", {"id", "started", "toolchain", "hash", "host", "verdict"}};
  for (auto run = timeline.runs.rbegin(); run != timeline.runs.rend(); ++run) {
    table.rows.push_back({std::to_string(run->id), run->started, run->toolchain,
                          run->toolchain_hash.substr(0, 8), run->host, run->verdict});
  }
  return table;
}

Table onsets_table(const Timeline& timeline) {
  Table table{"When tests began to fail", {"test", "now", "first failed in", "last passed in"}};
  for (const Onset& onset : find_onsets(timeline)) {
    table.rows.push_back({onset.test, name_of(onset.outcome), timeline.runs[onset.first_bad].text(),
                          onset.last_good ? timeline.runs[*onset.last_good].text() : "never"});
  }
  return table;
}

Table flakes_table(const Timeline& timeline) {
  Table table{"Flaky tests", {"test", "passed", "failed", "with the binaries of"}};
  for (const Flake& flake : find_flakes(timeline)) {
    table.rows.push_back({flake.test, std::to_string(flake.passes), std::to_string(flake.failures),
                          timeline.runs[flake.run].text()});
  }
  return table;
}

Table steps_table(const Timeline& timeline, const std::vector<Step>& steps) {
  Table table{"Where metrics stepped", {"test", "metric", "from", "to", "in"}};
  for (const auto& [series, run, before, after] : steps) {
    table.rows.push_back({series->test, series->metric, format_metric(series->metric, before),
                          format_metric(series->metric, after), timeline.runs[run].text()});
  }
  return table;
}

Table drifts_table(const Timeline& timeline, const std::vector<Drift>& drifts) {
  Table table{"Where counts drifted, apart from their steps", {"test", "metric", "by", "from", "to"}};
  for (const auto& [series, ratio] : drifts) {
    table.rows.push_back({series->test, series->metric, Change{ratio, ratio, ratio}.text(),
                          timeline.runs[series->runs.front()].text(),
                          timeline.runs[series->runs.back()].text()});
  }
  return table;
}

}  // namespace assay
