#include "toolchain/catalog.h"

#include "base/error.h"
#include "base/installation.h"
#include "base/process.h"
#include "base/toml.h"
#include "toolchain/product.h"

namespace assay {
namespace {

std::string provide(const Release& release, const Strings& flags) {
  const Strings script{installation::data() / "tools/provide"};
  const Completion done = run({.arguments = script + flags + Strings{release.name} + release.packages,
                               .streams = Streams::kShowErrors});
  if (!done.succeeded()) throw Error("{} is not available", release.name);
  return trim(done.output);
}

}  // namespace

Products Release::named_products() const {
  const auto number = Version::parse(version());
  return number ? Products{{product(), *number}} : Products{};
}

bool ReleaseChoice::includes(const Release& release) const {
  if (!names.empty()) return contains(names, release.name);
  return all || !release.opt_in || release.installed_prefix();
}

std::optional<fs::path> Release::installed_prefix() const {
  std::string prefix = provide(*this, {"--if-installed"});
  if (prefix.empty()) return std::nullopt;
  return prefix;
}

fs::path Release::install() const { return provide(*this, {}); }

double Release::bytes_on_disk() const {
  return 1024 * parse_number<double>(provide(*this, {"--size"})).value_or(0);
}

void Release::remove() const { provide(*this, {"--remove"}); }

fs::path cache_folder() {
  return trim(run({.arguments = {installation::data() / "tools/provide", "--cache"}}).output);
}

Catalog Catalog::load(const ReleaseChoice& choice) {
  const fs::path file = installation::data() / "harness/toolchain/catalog.toml";
  const toml::table table = read_toml(file);
  Catalog catalog{.default_name = table["default"].value_or("")};
  for (const TomlNode entry : elements_of(table["release"])) {
    const Release release{entry["name"].value_or(""), strings_in(entry["packages"]),
                          entry["opt_in"].value_or(false)};
    if (product_named(release.product()) == nullptr || release.packages.empty()) {
      throw Error("{}: release {} needs a name like PRODUCT-VERSION, and packages", file.string(),
                  catalog.releases.size() + 1);
    }
    catalog.releases.push_back(release);
  }
  for (const TomlNode entry : elements_of(table["package"]))
    catalog.packages.push_back({entry["name"].value_or(""), strings_in(entry["packages"])});
  for (const std::string& name : choice.names) catalog.at(name);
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
