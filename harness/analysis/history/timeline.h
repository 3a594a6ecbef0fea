#pragma once

#include "analysis/compare/tables.h"
#include "model/outcome.h"

// The history in memory, and the questions that are asked of it.
namespace assay {

struct Timeline {
  struct Run {
    std::int64_t id = 0;
    std::string started, toolchain, toolchain_hash, host, verdict;

    // "#12 llvm-22.1.0 at 2026-12-25T03:00:00Z".
    std::string text() const;
  };

  struct Track {
    std::string test;
    std::vector<std::optional<Outcome>> outcomes;  // For each run.
  };

  // One metric of one test, as far as it was measured in one way.
  struct Series {
    std::string test, metric, basis;
    std::vector<int> runs;  // Indices.
    std::vector<double> values;
  };

  std::vector<Run> runs;  // By the time that they started.
  std::vector<Track> tracks;
  std::vector<Series> series;
};

// A test whose last outcome is a failure or a known bug, and where that streak began.
struct Onset {
  std::string test;
  Outcome outcome;
  int first_bad;
  std::optional<int> last_good;
};
std::vector<Onset> find_onsets(const Timeline& timeline);

// A test that both passed and did not, with the very same binaries on one host.
struct Flake {
  std::string test;
  int passes, failures;
  int run;  // One of those runs.
};
std::vector<Flake> find_flakes(const Timeline& timeline);

struct Step {
  const Timeline::Series* series;
  int run;  // The first at the new level.
  double before, after;
};
std::vector<Step> find_steps(const Timeline& timeline, const Policy& policy = {});

// A count that has moved beyond its threshold by moves that were each within it.
struct Drift {
  const Timeline::Series* series;
  double ratio;
};
std::vector<Drift> find_drifts(const Timeline& timeline, const Policy& policy = {});

// Those findings as tables, the newest first.
Table runs_table(const Timeline& timeline);
Table onsets_table(const Timeline& timeline);
Table flakes_table(const Timeline& timeline);
Table steps_table(const Timeline& timeline, const std::vector<Step>& steps);
Table drifts_table(const Timeline& timeline, const std::vector<Drift>& drifts);

}  // namespace assay
