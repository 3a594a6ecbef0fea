// The command toolchains: the catalog, and what is found in a toolchain.

#include "base/shell.h"
#include "cli/grammar.h"
#include "model/summary.h"
#include "toolchain/packages.h"
#include "toolchain/toolchain.h"

namespace assay {
namespace {

int list_toolchains() {
  const Catalog catalog = Catalog::load();
  for (const Release& release : catalog.releases) {
    Strings remarks;
    if (release.name == catalog.default_name) remarks.emplace_back("default");
    if (release.opt_in) remarks.emplace_back("opt-in");
    if (release.installed_prefix())
      remarks.push_back(fmt::format("installed, {:.1f} GB", release.bytes_on_disk() / 1e9));
    fmt::print("{}\n", trim(fmt::format("{:<20}{}", release.name, join(remarks, ", "))));
  }
  return kExitOk;
}

int print_toolchain_path(const std::string& name) {
  const Catalog catalog = Catalog::load();
  const bool is_package = std::ranges::count(catalog.packages, name, &Release::name) > 0;
  fmt::print("{}\n", (is_package ? package_prefix(name) : catalog.at(name).install()).string());
  return kExitOk;
}

int remove_toolchain(const std::string& name) {
  const Catalog catalog = Catalog::load();
  const Release& release = catalog.at(name);
  if (!release.installed_prefix()) throw Error("{} is not installed", name);
  release.remove();
  fmt::print("Removed {}. It is installed again when it is next needed.\n", name);
  return kExitOk;
}

int show_toolchain(const std::string& name_or_path) {
  const Toolchain toolchain = open_toolchain(name_or_path);
  const ToolchainRecord record = begin_results(toolchain).toolchain;
  const auto row = [](std::string_view title, const auto& value) {
    fmt::print("  {:<12}{}\n", title, value);
  };
  fmt::print("{}\n", describe_toolchain(record));
  row("vendor", record.vendor);
  row("revision", record.revision.empty() ? "not stated" : record.revision);
  row("hash", record.hash);
  row("back ends", join(record.targets, " "));
  Strings processors;
  for (const auto& [back_end, names] : toolchain.back_ends) processors = processors + names;
  row("processors", join(processors, " "));
  if (!toolchain.broken.empty()) row("broken", fmt::to_string(fmt::join(toolchain.broken, " ")));
  for (const auto& [name, command] : toolchain.commands) row("%" + name, shell_command(command));
  return kExitOk;
}

}  // namespace

void define_toolchains(Grammar& grammar) {
  auto& name = grammar.storage<std::string>();
  CLI::App& toolchains = *grammar.command("toolchains", "List the catalog", list_toolchains);
  grammar
      .command(toolchains, "path", "Install a release or a library's package, and print its prefix",
               [&] { return print_toolchain_path(name); })
      ->add_option("NAME", name)
      ->required();
  grammar
      .command(toolchains, "remove", "Remove an installed release", [&] { return remove_toolchain(name); })
      ->add_option("NAME", name)
      ->required();
  grammar
      .command(toolchains, "show", "Print what is found in a toolchain", [&] { return show_toolchain(name); })
      ->add_option("TOOLCHAIN", name);
}

}  // namespace assay
