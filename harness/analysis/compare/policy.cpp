#include "analysis/compare/policy.h"

#include <sstream>

#include "base/error.h"
#include "base/toml.h"

namespace assay {
namespace {

void check_choice(const std::string& what, std::string_view word, const Strings& choices) {
  if (!contains(choices, word))
    throw Error("unknown {} '{}': use one of {}", what, word, join(choices, ", "));
}

void check_keys(TomlNode node, const std::string& what, const Strings& keys) {
  if (!node.is_table()) throw Error("{} must be a table", what);
  for (const auto& [key, value] : *node.as_table()) check_choice("key in " + what, key.str(), keys);
}

Waiver read_waiver(TomlNode node) {
  check_keys(node, "a [[waiver]]", {"tests", "bug", "metric", "reason", "expires"});
  Waiver waiver{node["tests"].value_or(""), node["metric"].value_or(""), trim(node["reason"].value_or(""))};
  const auto date = node["expires"].value<toml::date>();
  waiver.bug = trim(node["bug"].value_or(""));
  if (waiver.subject().empty() || waiver.reason.empty() || !date) {
    throw Error(
        "the waiver at line {} needs tests or a bug, a reason, and expires as a date without quotes "
        "(2027-03-31)",
        node.node()->source().begin.line);
  }
  // A slip such as "x|" matches the empty text, which is in every name.
  if (node["bug"] && waiver.bug.empty())
    throw Error("the bug of the waiver at line {} must be a bug's id, in quotes",
                node.node()->source().begin.line);
  if (waiver.bug.empty() && Regex(waiver.tests).found_in("") &&
      !Regex(R"(\^?\.\*\$?)").matches_whole(waiver.tests)) {
    throw Error(
        "the waiver at line {} would waive every test, since '{}' matches the empty text: write '.*' if that "
        "is meant",
        node.node()->source().begin.line, waiver.tests);
  }
  if (node["metric"])
    check_choice("metric", waiver.metric,
                 Strings{"outcome", "coverage", "peak_memory"} + kMeasuredMetrics + kStaticMetrics);
  waiver.expires = fmt::format("{:04}-{:02}-{:02}", date->year, date->month, date->day);
  return waiver;
}

Policy interpret_policy(const toml::table& table) {
  check_keys(TomlNode(table), "the policy", {"target", "arch", "require", "thresholds", "waiver"});
  for (const char* key : {"target", "arch", "require", "waiver"}) {
    if (table[key] && !table[key].is_array())
      throw Error("{} must be a list, as in require = [...] or [[waiver]]", key);
  }
  Policy policy{.scope = Scope::of(strings_in(table["target"]), strings_in(table["arch"]))};
  for (const std::string& target : strings_in(table["require"])) {
    check_choice("target", target, kLanguageNames);
    policy.required_targets.insert(language_named(target));
  }
  for (const TomlNode waiver : elements_of(table["waiver"])) policy.waivers.push_back(read_waiver(waiver));
  if (!table["thresholds"]) return policy;
  check_keys(table["thresholds"], "[thresholds]", kMeasuredMetrics + Strings{"peak_memory"} + kStaticMetrics);
  for (const auto& [metric, value] : *table["thresholds"].as_table()) {
    const double percent = value.value_or(-1.0);
    if (std::isnan(percent) || percent < 0)
      throw Error("the threshold for {} must be a number of percent", metric.str());
    policy.thresholds[std::string(metric.str())] = percent / 100;
  }
  return policy;
}

}  // namespace

std::string Waiver::as_toml() const {
  std::ostringstream text;
  text << "[[waiver]]\n";
  for (const auto& [key, value] :
       {std::pair{"bug", bug}, {"tests", tests}, {"metric", metric}, {"reason", reason}}) {
    if (!value.empty()) text << key << " = " << toml::value(value) << "\n";
  }
  text << "expires = " << expires << "\n";
  return text.str();
}

double Policy::threshold_of(const std::string& metric) const {
  const auto found = thresholds.find(metric == "peak_heap" ? "peak_memory" : metric);
  return found == thresholds.end() ? 0 : found->second;
}

Policy Policy::read(const fs::path& file) {
  const toml::table table = read_toml(file);
  try {
    return interpret_policy(table);
  } catch (const Error& mistake) {
    throw Error("{}: {}", file.string(), mistake.what());
  }
}

}  // namespace assay
