#pragma once

#include <map>
#include <set>

#include "base/files.h"
#include "model/execution.h"
#include "model/outcome.h"
#include "model/scope.h"
#include "model/test_info.h"

// The contents of results.json, which docs/results.md describes field by field. The fields are a
// public interface: add to them, but never rename or remove one.
namespace assay {

inline constexpr int kResultsFormatVersion = 1;

// lit's name for a test is this, " :: " and its path.
inline constexpr std::string_view kSuiteName = "Assay";

using Metrics = std::map<std::string, double>;

// What executing one of a user's own kernels showed.
struct KernelRecord {
  static constexpr const char* kAgrees = "agrees";
  static constexpr const char* kDiffers = "differs";
  static constexpr const char* kNotExecuted = "not executed";

  std::string name;  // As in the test's metrics.
  std::string symbol;
  std::string values = kNotExecuted;
  std::string detail;
};

// Where a compile's instructions went. Parts that are very small are left out.
struct Profile {
  Metrics passes;     // With what they call, but for other passes.
  Metrics functions;  // Without what they call.
  Metrics stacks;     // By "PASS;FUNCTION;...", each without those that continue it.
};

struct TestResult : TestInfo {
  Outcome outcome = Outcome::kPass;
  std::string reason;
  // False if it is unsupported because it is meant for another product, version or kind of build.
  bool applies = true;
  Execution execution;
  std::string output;  // Of the step that failed.
  std::string reproduce;
  std::string reduce;       // The command that makes a case of a crash in the user's own code.
  std::string symptom;      // The kind of bug that a failure looks like: see kKinds.
  std::string output_hash;  // Of a compile-time workload, as are the next two.
  std::string counter;      // What counted its instructions.
  std::string driver;       // What its IR went through.
  std::string session;      // The same in two results whose timings were taken in turns.
  bool same_code = false;   // As the other side of its session has, so that it was not timed.
  double elapsed = 0;
  Metrics metrics;
  std::map<std::string, std::vector<double>> samples;  // Of the metrics that are medians.
  std::vector<FailedCell> cells;
  std::vector<Bug> cell_bugs;               // Those that its cells belong to.
  std::map<std::string, std::string> code;  // The hash of each kernel's: see model/assembly.h.
  std::vector<KernelRecord> kernels;
  Profile profile;

  // Those that it has shown the toolchain to have.
  std::vector<Bug> known_bugs() const;

  bool passed() const { return outcome == Outcome::kPass || outcome == Outcome::kFixed; }
  // Unlike a known bug.
  bool failed() const { return outcome == Outcome::kFail || outcome == Outcome::kChanged; }
  std::string lit_code() const;
};

struct ToolchainRecord {
  std::string name;
  std::string product;
  std::string version;
  std::string vendor;
  std::string revision;
  bool assertions = false;
  std::string hash;
  std::string path;
  std::map<std::string, std::string> products;
  Strings targets;
};

struct HostRecord {
  std::string name;
  std::string system;
  std::string cpu;
  int cores = 0;
};

HostRecord describe_host();

// ISO 8601.
std::string utc_now();
std::string utc_today();

// The K/N of --shard.
struct Shard {
  std::string text;  // Empty for a whole run.
  int index = 1;
  int count = 1;

  // Throws Error.
  static Shard parse(const std::string& text);
};

// What makes a run fail besides `fail` and `changed`.
struct Demands {
  bool strict = false;
  std::set<Language> required_targets;
};

// What was asked of a run. Its results carry a copy, so that they can be judged anywhere.
struct RunOptions {
  std::string filter;
  Shard shard;
  Demands demands;
  Scope scope;
  bool full = false;
  Strings case_folders;
  std::string rerun_of;  // The results whose failures it repeats.
};

// How many tests of the suite a run did not take.
struct LeftOut {
  std::size_t by_filter = 0;  // Or since they had not failed.
  std::size_t of_other_targets = 0;
  // The bugs of these cases may well be on the processors that were asked for too.
  std::size_t of_other_processors = 0;

  // One that is outside the scope.
  void add(const TestInfo& test, const Scope& scope) {
    const bool is_kin =
        test.category == Category::kCase && scope.includes({test.target.language, test.target.back_end});
    ++(is_kin ? of_other_processors : of_other_targets);
  }
};

struct Results {
  ToolchainRecord toolchain;
  HostRecord host;
  std::string started;  // ISO 8601, in UTC.
  double elapsed = 0;
  std::vector<int> lit_version;
  RunOptions options;
  std::vector<TestResult> tests;
  std::string selection;     // A hash of the names of the tests that its shards divide.
  std::size_t selected = 0;  // How many those are, or 0 if that was not recorded.
  std::string flags;         // Those of --flags.
  LeftOut left_out;
  std::string
      suite;  // A hash of Assay's program and tests. With the toolchain and the options, it fixes the rest.
  std::vector<fs::path> folders;  // That it was read from. They are not written.
};

// The folder of a result directory that holds all but results.json. Each run empties it.
inline constexpr const char* kWorkFolder = "assay-work";

// For the results of a toolchain or the like: "llvm-22.1.0-hip-on-gfx942".
fs::path folder_name_for(const std::string& subject);

// Lets a comparison pair their samples.
void mark_as_interleaved(Results& one, Results& other);

// Atomically, as results.json in `folder`.
void write_results(const Results& results, const fs::path& folder);

// From such a folder, or the file itself. Throws Error if it is damaged, or of a newer format.
Results read_results(const fs::path& place);

// The same, from the file's text; `origin` names it in messages.
Results parse_results(const std::string& text, const std::string& origin);

}  // namespace assay
