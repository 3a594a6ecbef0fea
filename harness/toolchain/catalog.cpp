#include "toolchain/catalog.h"

#include <toml++/toml.h>

#include "process/process.h"
#include "support/error.h"
#include "support/installation.h"

namespace assay {
namespace {

std::string provide(const Release& release, const Strings& flags) {
  const Strings script{installation::data() / "tools/provide"};
  const Completion done = run({.arguments = script + flags + Strings{release.name} + release.packages,
                               .streams = Streams::kShowErrors});
  if (!done.succeeded()) throw Error("{} is not available", release.name);
  return trim(done.output);
}

Release read_release(const toml::node_view<const toml::node>& entry) {
  Release release{.name = entry["name"].value_or(""), .opt_in = entry["opt_in"].value_or(false)};
  if (const toml::array* packages = entry["packages"].as_array()) {
    for (const toml::node& package : *packages) release.packages.emplace_back(package.value_or(""));
  }
  return release;
}

}  // namespace

std::optional<fs::path> Release::installed_prefix() const {
  std::string prefix = provide(*this, {"--if-installed"});
  if (prefix.empty()) return std::nullopt;
  return prefix;
}

fs::path Release::install() const { return provide(*this, {}); }

Catalog Catalog::load() {
  const fs::path file = installation::data() / "harness/toolchain/catalog.toml";
  toml::table table;
  try {
    table = toml::parse(read_text(file));
  } catch (const toml::parse_error& failure) {
    throw Error("{}:{}: {}", file.string(), failure.source().begin.line, failure.description());
  }
  const auto entries = std::as_const(table)["release"];
  Catalog catalog{.default_name = table["default"].value_or("")};
  for (std::size_t index = 0; entries[index]; ++index) {
    const Release& release = catalog.releases.emplace_back(read_release(entries[index]));
    if (release.name.empty() || release.packages.empty()) {
      throw Error("{}: release {} needs a name and packages", file.string(), index + 1);
    }
  }
  return catalog;
}

const Release* Catalog::find(std::string_view name) const {
  const auto found = std::ranges::find(releases, name, &Release::name);
  return found == releases.end() ? nullptr : &*found;
}

const Release& Catalog::at(std::string_view name) const {
  if (const Release* release = find(name)) return *release;
  throw Error("unknown release '{}': 'assay toolchains' lists them", name);
}

}  // namespace assay
