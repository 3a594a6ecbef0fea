#include "analysis/history/history.h"

#include <zstd.h>

#include "base/error.h"
#include "base/installation.h"
#include "model/verdict.h"

namespace assay {
namespace {

constexpr int kApplicationId = 0x41737379;  // "Assy".

// Rows are in the order of the runs, so that recording one only appends.
constexpr const char* kSchema = R"sql(
  CREATE TABLE runs (id INTEGER PRIMARY KEY, identity TEXT NOT NULL UNIQUE, started TEXT NOT NULL,
                     toolchain TEXT NOT NULL, toolchain_hash TEXT NOT NULL, host TEXT NOT NULL,
                     verdict TEXT NOT NULL);
  CREATE TABLE files (run INTEGER PRIMARY KEY REFERENCES runs, results_zstd BLOB NOT NULL);
  CREATE TABLE tests (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
  CREATE TABLE series (id INTEGER PRIMARY KEY, test INTEGER NOT NULL REFERENCES tests,
                       metric TEXT NOT NULL, basis TEXT NOT NULL, UNIQUE (test, metric, basis));
  CREATE TABLE outcomes (run INTEGER REFERENCES runs, test INTEGER REFERENCES tests,
                         outcome INTEGER NOT NULL, PRIMARY KEY (run, test)) WITHOUT ROWID;
  CREATE TABLE measurements (run INTEGER REFERENCES runs, series INTEGER REFERENCES series,
                             value REAL NOT NULL, PRIMARY KEY (run, series)) WITHOUT ROWID;
)sql";

// Not a hash of the file, which a copy with other line ends or a later release's fields would change.
std::string identity_of(const Results& results) {
  std::string text = fmt::format("{} {} {} {} {}", results.toolchain.hash, results.host.name, results.started,
                                 results.elapsed, results.options.shard.text);
  for (const TestResult& test : results.tests)
    text += fmt::format("\n{} {} {}", test.name, name_of(test.outcome), test.elapsed);
  return hash_text(text);
}

// What must be alike for two values to be points of one series; nothing for a metric that is not followed.
std::optional<std::string> basis_of(const std::string& metric, const TestResult& test,
                                    const HostRecord& host) {
  if (contains(kStaticMetrics, metric)) return "";
  if (metric == "peak_heap") return test.driver;
  if (!contains(kMeasuredMetrics, metric) || !test.samples.contains(metric)) return std::nullopt;
  Strings parts = metric == "instructions" ? Strings{test.counter, test.driver}
                                           : Strings{host.name, host.cpu, test.execution.device, test.driver};
  std::erase(parts, "");
  return join(parts, ", ");
}

std::string compress(const std::string& text) {
  std::string packed(ZSTD_compressBound(text.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), text.data(), text.size(), ZSTD_CLEVEL_DEFAULT));
  return packed;
}

// The id of a row, which is added if it is not there.
template <typename... Key>
std::int64_t intern(Database& database, Statement& find, Statement& add, const Key&... key) {
  if (find.with(key...).step()) return find.integer(0);
  add.with(key...).step();
  return database.last_row();
}

// From a table's ids to places in a vector, or -1.
class Places {
 public:
  void add(std::int64_t id, std::size_t place) {
    if (id >= std::ssize(places_)) places_.resize(id + 1, -1);
    places_.at(id) = static_cast<int>(place);
  }
  int operator[](std::int64_t id) const { return id >= 0 && id < std::ssize(places_) ? places_[id] : -1; }

 private:
  std::vector<int> places_;
};

fs::path with_its_folder(const fs::path& file) {
  std::error_code reported_on_opening;
  fs::create_directories(fs::absolute(file).parent_path(), reported_on_opening);
  return file;
}

}  // namespace

fs::path History::locate(const std::string& given) {
  using installation::setting;
  if (!given.empty()) return given;
  if (!setting("ASSAY_HISTORY").empty()) return setting("ASSAY_HISTORY");
  const fs::path data =
      setting("XDG_DATA_HOME").empty() ? setting("HOME") + "/.local/share" : setting("XDG_DATA_HOME");
  return data / "assay/history.db";
}

History::History(const fs::path& file) : database_(with_its_folder(file)) {
  protect_input(file);
  const auto is_blank = [&] {
    return database_.ask("SELECT count(*) FROM sqlite_schema") == "0" &&
           database_.ask("PRAGMA user_version") == "0";
  };
  if (is_blank()) {
    database_.execute("BEGIN IMMEDIATE");
    if (is_blank()) {  // Unless another process was first.
      database_.execute(kSchema);
      database_.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId,
                                    kHistorySchemaVersion)
                            .c_str());
    }
    database_.execute("COMMIT");
  }
  check_format(file);
}

void History::check_format(const fs::path& file) {
  if (database_.ask("PRAGMA application_id") != std::to_string(kApplicationId))
    throw Error("{} is a database, but no history of Assay's", file.string());
  if (const int version = std::stoi(database_.ask("PRAGMA user_version")); version > kHistorySchemaVersion) {
    throw Error("the history {} has schema {}, from a newer Assay; this one reads up to {}", file.string(),
                version, kHistorySchemaVersion);
  }
  // Reading all of a larger one would take longer than recording a run may. There, SQLite still
  // finds a truncation, and damage in any page that is used.
  constexpr std::uintmax_t kLargestChecked = std::uintmax_t{32} << 20;
  if (fs::file_size(file) <= kLargestChecked && database_.ask("PRAGMA quick_check(1)") != "ok") {
    throw Error("the history {} is damaged, and was left as it is", file.string());
  }
}

bool History::record(const fs::path& results_file) {
  const std::string text = read_bytes(results_file);
  const Results results = parse_results(text, results_file);
  const std::string identity = identity_of(results);
  const std::string packed = compress(text);
  database_.execute("BEGIN IMMEDIATE");
  const bool is_new = !database_.prepare("SELECT 1 FROM runs WHERE identity = ?").with(identity).step();
  if (is_new) {
    database_.prepare("INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?)")
        .with(identity, results.started, results.toolchain.name, results.toolchain.hash, results.host.name,
              std::string(objections_to(results).empty() ? "pass" : "fail"))
        .step();
    const std::int64_t run = database_.last_row();
    database_.prepare("INSERT INTO files VALUES (?, ?)").with(run, Statement::Blob{packed}).step();
    index(run, results);
  }
  database_.execute("COMMIT");
  return is_new;
}

void History::index(std::int64_t run, const Results& results) {
  Statement find_test = database_.prepare("SELECT id FROM tests WHERE name = ?");
  Statement add_test = database_.prepare("INSERT INTO tests VALUES (NULL, ?)");
  Statement find_series =
      database_.prepare("SELECT id FROM series WHERE test = ? AND metric = ? AND basis = ?");
  Statement add_series = database_.prepare("INSERT INTO series VALUES (NULL, ?, ?, ?)");
  Statement add_outcome = database_.prepare("INSERT OR REPLACE INTO outcomes VALUES (?, ?, ?)");
  Statement add_value = database_.prepare("INSERT OR REPLACE INTO measurements VALUES (?, ?, ?)");
  for (const TestResult& test : results.tests) {
    const std::int64_t id = intern(database_, find_test, add_test, test.name);
    add_outcome.with(run, id, static_cast<std::int64_t>(test.outcome)).step();
    for (const auto& [metric, value] : test.metrics) {
      const auto basis = basis_of(metric, test, results.host);
      if (basis)
        add_value.with(run, intern(database_, find_series, add_series, id, metric, *basis), value).step();
    }
  }
}

Timeline History::timeline(const std::string& tests, const std::string& toolchains) {
  const Regex wanted_tests(tests);
  const Regex wanted_toolchains(toolchains);
  Timeline timeline;
  Places tracks;
  Places series;
  database_.execute("BEGIN");  // One view of it, whoever records meanwhile.
  for (Statement row = database_.prepare(
           "SELECT id, started, toolchain, toolchain_hash, host, verdict FROM runs ORDER BY started, id");
       row.step();) {
    if (wanted_toolchains.found_in(row.text(2)))
      timeline.runs.push_back(
          {row.integer(0), row.text(1), row.text(2), row.text(3), row.text(4), row.text(5)});
  }
  for (Statement row = database_.prepare("SELECT id, name FROM tests ORDER BY name"); row.step();) {
    if (!wanted_tests.found_in(row.text(1))) continue;
    tracks.add(row.integer(0), timeline.tracks.size());
    timeline.tracks.push_back({row.text(1), std::vector<std::optional<Outcome>>(timeline.runs.size())});
  }
  for (Statement row = database_.prepare("SELECT id, test, metric, basis FROM series"); row.step();) {
    if (tracks[row.integer(1)] < 0) continue;
    series.add(row.integer(0), timeline.series.size());
    timeline.series.push_back({timeline.tracks[tracks[row.integer(1)]].test, row.text(2), row.text(3)});
  }
  Statement outcomes = database_.prepare("SELECT test, outcome FROM outcomes WHERE run = ?");
  Statement values = database_.prepare("SELECT series, value FROM measurements WHERE run = ?");
  for (int run = 0; run < std::ssize(timeline.runs); ++run) {
    for (outcomes.with(timeline.runs[run].id); outcomes.step();) {
      if (const int track = tracks[outcomes.integer(0)]; track >= 0)
        timeline.tracks[track].outcomes[run] = kOutcomes.at(outcomes.integer(1));
    }
    for (values.with(timeline.runs[run].id); values.step();) {
      const int place = series[values.integer(0)];
      if (place < 0) continue;
      timeline.series[place].runs.push_back(run);
      timeline.series[place].values.push_back(values.real(1));
    }
  }
  database_.execute("COMMIT");
  return timeline;
}

std::string History::results_text(std::int64_t run) {
  Statement row = database_.prepare("SELECT results_zstd FROM files WHERE run = ?");
  if (!row.with(run).step()) throw Error("the history has no run {}", run);
  const std::string packed = row.text(0);
  const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  std::string text(size < ZSTD_CONTENTSIZE_ERROR ? size : 0, '\0');
  if (ZSTD_isError(ZSTD_decompress(text.data(), text.size(), packed.data(), packed.size())) != 0)
    throw Error("run {} of the history is damaged", run);
  return text;
}

}  // namespace assay
