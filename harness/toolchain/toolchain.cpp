#include "toolchain/toolchain.h"

#include "base/error.h"
#include "toolchain/added_flags.h"
#include "toolchain/catalog.h"
#include "toolchain/compile_job.h"
#include "toolchain/product.h"
#include "toolchain/toolchain_hash.h"

namespace assay {
namespace {

Toolchain locate(const std::string& name_or_path) {
  const Catalog catalog = Catalog::load();
  if (const Release* release = catalog.find(name_or_path.empty() ? catalog.default_name : name_or_path)) {
    return {.name = release->name, .layout = find_layout(release->install())};
  }
  if (fs::exists(name_or_path)) {
    return {.name = fs::absolute(name_or_path).lexically_normal(), .layout = find_layout(name_or_path)};
  }
  if (mentions(name_or_path, "/")) throw Error("the toolchain directory {} does not exist", name_or_path);
  throw Error("unknown toolchain '{}': it is no directory, and 'assay toolchains' does not list it",
              name_or_path);
}

void probe_identity(Toolchain& toolchain) {
  Strings spoken_for;
  for (const Product& product : products()) {
    const auto identity =
        contains(spoken_for, product.built_on) ? std::nullopt : product.recognise(toolchain.layout);
    if (!identity) continue;
    if (identity->is_whole) spoken_for.push_back(product.built_on);
    if (identity->foundation) toolchain.versions.emplace(product.built_on, *identity->foundation);
    toolchain.products[product.name] = toolchain.versions[product.name] = identity->version;
    toolchain.assertions |= identity->assertions;
    toolchain.lacks_default_target |= identity->lacks_default_target;
    // A foundation speaks for what is built on it, but not for an unrelated product in the same folder.
    if (!toolchain.vendor.empty() && product_named(toolchain.main_product().first)->built_on != product.name)
      continue;
    toolchain.vendor = identity->vendor;
    toolchain.revision = identity->revision;
  }
  if (!toolchain.products.empty()) return;
  const auto& [tool, program] = *toolchain.layout.tools.begin();
  const Completion answer = ask({program, "--version"});
  throw Error("cannot tell the version of {}: '{} --version' gave exit status {} and '{}'", toolchain.name,
              tool, answer.status, first_line(answer.output));
}

void build_commands(Toolchain& toolchain) {
  for (const Product& product : products()) {
    for (const Tool& tool : product.tools) {
      const Strings command = tool.command ? tool.command(toolchain) : toolchain.layout.command(tool.name);
      if (command.empty()) continue;
      toolchain.commands[tool.name] = command;
      if (tool.processors != nullptr) toolchain.processors_of_tools[tool.name] = tool.processors(toolchain);
    }
  }
}

}  // namespace

const Products::value_type& Toolchain::main_product() const {
  return *std::ranges::min_element(products, {},
                                   [](const auto& entry) { return product_named(entry.first)->rank; });
}

Toolchain open_toolchain(const std::string& name_or_path, const std::string& flags) {
  Toolchain toolchain = locate(name_or_path);
  probe_identity(toolchain);
  build_commands(toolchain);
  probe_abilities(toolchain);
  add_flags(toolchain, flags);
  toolchain.refusers_of_flags = find_refusers_of_flags(toolchain);
  return toolchain;
}

ToolchainRecord Toolchain::record() const {
  const auto& [product, version] = main_product();
  ToolchainRecord record{name, product, version.text(), vendor, revision, assertions};
  record.path = layout.prefix;
  for (const auto& [back_end, processors] : back_ends) record.targets.push_back(name_of(back_end));
  std::ranges::sort(record.targets);
  for (const auto& [part, number] : products) record.products[part] = number.text();
  return record;
}

std::string name_to_reopen(const Results& results) {
  const std::string& name = results.toolchain.name;
  return results.flags.empty() ? name : name.substr(0, name.rfind(" with " + results.flags));
}

Results begin_results(const Toolchain& toolchain) {
  Results results{.toolchain = toolchain.record(), .host = describe_host(), .started = utc_now()};
  results.toolchain.hash = hash_of_toolchain(toolchain.layout);
  // With flags it is another compiler: its results must not be merged with the others, or count as flaky.
  if (!toolchain.flags.empty()) results.toolchain.hash = hash_text(results.toolchain.hash + toolchain.flags);
  results.flags = toolchain.flags;
  return results;
}

}  // namespace assay
