#include "model/results_json.h"

#include "base/error.h"
#include "model/verdict.h"

namespace assay {
namespace {

const std::string kNamePrefix = std::string(kSuiteName) + " :: ";

const Strings kCategoryNames{"case",        "kernel",  "compile-time", "run-time",
                             "conformance", "library", "project"};

const std::map<std::string, std::string TestResult::*> kTextFields{
    {"reason", &TestResult::reason},    {"reproduce", &TestResult::reproduce},
    {"hash", &TestResult::output_hash}, {"counter", &TestResult::counter},
    {"session", &TestResult::session},  {"driver", &TestResult::driver},
    {"symptom", &TestResult::symptom},  {"reduce", &TestResult::reduce},
};

// Fields with nothing to say are left out.
template <typename Value>
void put(Json& json, const std::string& key, const Value& value) {
  if (value != Value{}) json[key] = value;
}

// The first release stored these facts only in a test's name.
void read_name(TestInfo& test) {
  static const Regex of_family(R"(^(kernels|bench/runtime)/([^/]+)/)");
  static const Regex variant(R"(-(?:O(\d)(?:-g)?|G)(?:/|$))");
  if (const auto parts = variant.groups(test.name)) test.level = parse_number<int>(parts->at(1)).value_or(0);
  if (test.name.starts_with("bench/compile/")) test.category = Category::kCompileTime;
  const auto parts = of_family.groups(test.name);
  if (!parts) return;
  test.category = parts->at(1) == "kernels" ? Category::kKernel : Category::kRunTime;
  test.family = parts->at(2);
}

// It stored this only in the reason.
bool names_another_toolchain(const std::string& reason) {
  static const Regex of_another(
      R"(does not apply to .*|needs (nvcc|ptxas|dpcpp|llvm|llvm-spirv|a SYCL compiler|a build with assertions|.* or later))");
  return of_another.matches_whole(reason);
}

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ToolchainRecord, name, product, version, vendor, revision,
                                                assertions, hash, path, products, targets)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(HostRecord, name, system, cpu, cores)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(LeftOut, by_filter, of_other_targets, of_other_processors)

void to_json(Json& json, Language language) { json = name_of(language); }
void from_json(const Json& json, Language& language) { language = language_named(json.get<std::string>()); }

void to_json(Json& json, const TestInfo& test) {
  json = {{"name", test.name},
          {"labels", test.labels},
          {"category", kCategoryNames.at(static_cast<std::size_t>(test.category))}};
  put(json, "back_end", name_of(test.target.back_end));
  put(json, "processor", test.target.processor);
  put(json, "family", test.family);
  if (test.level) json["level"] = *test.level;
  if (test.bug) json["bug"] = *test.bug;
}

void from_json(const Json& json, TestInfo& test) {
  test.name = json.at("name");
  if (test.name.starts_with(kNamePrefix)) test.name.erase(0, kNamePrefix.size());
  test.labels = json.value("labels", Strings{});
  if (test.labels.empty()) test.labels = {name_of(Language::kOther)};
  test.target = {language_named(test.labels.front()), back_end_named(json.value("back_end", "")),
                 json.value("processor", "")};
  if (json.contains("bug")) test.bug = json.at("bug").get<Bug>();
  const std::size_t category = index_of(kCategoryNames, json.value("category", ""));
  if (category == kCategoryNames.size()) return read_name(test);
  test.category = static_cast<Category>(category);
  test.family = json.value("family", "");
  if (json.contains("level")) test.level = json.at("level").get<int>();
}

void to_json(Json& json, const Execution& execution) {
  json = Json::object();
  put(json, "device", execution.device);
  put(json, "not_executed", execution.shortfall);
  if (execution.ran()) json["simulated"] = execution.is_simulated;
  if (execution.checks_in_all > 0)
    json.update({{"checks_run", execution.checks_run}, {"checks", execution.checks_in_all}});
}

void from_json(const Json& json, Execution& execution) {
  const std::string device = json.value("device", "");
  // The first release had one simulator, and did not mark it.
  execution = {device, json.value("simulated", device == "ptx-sim"), json.value("checks_run", 0),
               json.value("checks", 0), json.value("not_executed", "")};
}

void to_json(Json& json, const TestResult& test) {
  json = static_cast<const TestInfo&>(test);
  json.update(test.execution);
  json.update({{"name", kNamePrefix + test.name},
               {"code", test.lit_code()},
               {"outcome", name_of(test.outcome)},
               {"output", test.output},
               {"elapsed", test.elapsed},
               {"metrics", test.metrics}});
  for (const auto& [key, field] : kTextFields) put(json, key, test.*field);
  put(json, "samples", test.samples);
  put(json, "kernel_hashes", test.code);
  if (!test.profile.functions.empty()) json["profile"] = test.profile;
  if (!test.kernels.empty()) json["kernels"] = test.kernels;
  if (!test.cells.empty()) json.update({{"cells", test.cells}, {"cell_bugs", test.cell_bugs}});
  for (std::size_t index = 0; index < test.cells.size(); ++index) json["cells"][index].erase("output");
  if (test.outcome == Outcome::kUnsupported) json["applies"] = test.applies;
  if (test.same_code) json["same_code"] = true;
}

void from_json(const Json& json, TestResult& test) {
  from_json(json, static_cast<TestInfo&>(test));
  test.execution = json;
  test.outcome = outcome_named(json.at("outcome").get<std::string>());
  test.output = json.value("output", "");
  test.elapsed = json.value("elapsed", 0.0);
  test.metrics = json.value("metrics", Metrics{});
  for (const auto& [key, field] : kTextFields) test.*field = json.value(key, "");
  test.same_code = json.value("same_code", false);
  test.applies =
      test.outcome != Outcome::kUnsupported || json.value("applies", !names_another_toolchain(test.reason));
  test.samples = json.value("samples", decltype(test.samples){});
  test.code = json.value("kernel_hashes", decltype(test.code){});
  test.kernels = json.value("kernels", decltype(test.kernels){});
  test.profile = json.value("profile", Profile{});
  test.cells = json.value("cells", decltype(test.cells){});
  test.cell_bugs = json.value("cell_bugs", decltype(test.cell_bugs){});
  std::erase_if(test.samples, [](const auto& entry) { return entry.second.empty(); });
  if (test.outcome == Outcome::kKnown && !test.bug)
    test.bug = Bug{.id = test.name, .report = "unknown", .kind = "crash"};
}

void write_results(const Results& results, const fs::path& folder) {
  const Json json{{"format_version", kResultsFormatVersion},
                  {"__version__", results.lit_version},
                  {"toolchain", results.toolchain},
                  {"host", results.host},
                  {"started", results.started},
                  {"elapsed", results.elapsed},
                  {"filter", results.options.filter},
                  {"flags", results.flags},
                  {"target", results.options.scope.targets},
                  {"arch", results.options.scope.processors},
                  {"full", results.options.full},
                  {"cases", results.options.case_folders},
                  {"rerun_of", results.options.rerun_of},
                  {"left_out", results.left_out},
                  {"suite", results.suite},
                  {"shard", results.options.shard.text},
                  {"selection", results.selection},
                  {"selected", results.selected},
                  {"strict", results.options.demands.strict},
                  {"require", results.options.demands.required_targets},
                  {"verdict", objections_to(results).empty() ? "pass" : "fail"},
                  {"tests", results.tests}};
  write_atomically(folder / "results.json", json_text(json));
}

Results read_results(const fs::path& place) {
  const fs::path file = fs::is_directory(place) ? place / "results.json" : place;
  protect_input(file);
  Results results = parse_results(read_bytes(file), file);
  results.folders = {file.parent_path()};
  return results;
}

Results parse_results(const std::string& text, const std::string& origin) {
  try {
    const Json json = parse_json(text);
    if (const int format = json.at("format_version"); format > kResultsFormatVersion) {
      throw Error("{} has format {}, from a newer Assay; this one reads up to {}", origin, format,
                  kResultsFormatVersion);
    }
    return {json.at("toolchain"),
            json.at("host"),
            json.value("started", ""),
            json.value("elapsed", 0.0),
            json.value("__version__", std::vector<int>{}),
            {json.value("filter", ""),
             Shard::parse(json.value("shard", "")),
             {json.value("strict", false), json.value("require", std::set<Language>{})},
             {json.value("target", std::set<Language>{}), json.value("arch", std::set<std::string>{})},
             json.value("full", false),
             json.value("cases", Strings{}),
             json.value("rerun_of", "")},
            json.at("tests"),
            json.value("selection", ""),
            json.value("selected", std::size_t{0}),
            json.value("flags", ""),
            json.value("left_out", LeftOut{}),
            json.value("suite", "")};
  } catch (const Json::exception& failure) {
    throw Error("{} is not a results file of Assay: {}", origin, failure.what());
  }
}

}  // namespace assay
