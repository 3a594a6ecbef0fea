#include "workflows/sweep/sweep.h"

#include "base/error.h"
#include "base/installation.h"
#include "base/progress.h"
#include "base/shell.h"
#include "toolchain/product.h"

namespace assay {
namespace {

std::string script_for(const Toolchain& toolchain, const std::string& name, const fs::path& lacking) {
  const Strings words = call_for_program(name);
  const auto command = toolchain.commands.find(words.front());
  if (command == toolchain.commands.end())
    return fmt::format("echo {} >>{}\nexit 127", name, shell_word(lacking.string()));
  Strings call = command->second + Strings(words.begin() + 1, words.end());
  std::erase(call, "-fsycl");  // That is for the user to say.
  // -cc1 counts only as the first argument.
  const std::string front_end =
      words.front() == "clang"
          ? fmt::format("[ \"$1\" = -cc1 ] && exec {} \"$@\"\n", shell_word(call.front()))
          : "";
  return fmt::format("{}exec {} \"$@\"", front_end, shell_command(call));
}

// Runs the command in the current folder. Every compiler that it or its children call by a plain
// name is the toolchain's; if that has none, the attempt is unsupported, and PATH is not consulted.
Attempt attempt_with(const Toolchain& toolchain, Strings command, const Limits& limits,
                     const Signature& signature) {
  const TemporaryFolder tools;
  const fs::path lacking = tools.path() / "lacking";
  const Strings first_call = call_for_program(command.front());
  for (const Product& product : products()) {
    for (const Tool& tool : product.tools) {
      for (const auto& [name, flags] : tool.programs) {
        write_program(tools.path() / name, script_for(toolchain, name, lacking));
        if (call_for_program(name) == first_call) command.front() = name;
      }
    }
  }
  // clang looks beside itself for these first.
  for (const char* name : {"lld", "ld.lld"}) {
    write_program(tools.path() / name,
                  fmt::format("exec {} \"$@\"", shell_command({installation::data() / "tools/lld-of-release",
                                                               installation::judges() / "ld.lld"})));
  }
  fs::create_symlink(installation::data() / "tools/bundler-stand-in", tools.path() / "clang-offload-bundler");
  Attempt attempt = CompileJob{.arguments = Strings{"env"} + command,
                               .limits = limits,
                               .scratch = tools.path(),
                               .symptom = signature,
                               .programs = tools.path()}
                        .run();
  if (fs::exists(lacking)) return {.detail = "it has no " + first_line(read_bytes(lacking))};
  const std::string& said = attempt.completion.output;
  if (said.starts_with("env: ")) throw Error("cannot run {}", trim(said.substr(5)));
  return attempt;
}

}  // namespace

Signature Experiment::signature() const {
  if (symptom.empty()) return {};
  compile_signature_part(symptom);
  return {symptom};
}

Attempt Experiment::conduct(const Toolchain& toolchain) const {
  Attempt attempt = attempt_with(toolchain, command, limits(), signature());
  if (attempt.failed() && !symptom.empty() && !attempt.shows(signature()))
    return {.detail = "fails in another way: " + attempt.detail};
  return attempt;
}

std::vector<SweepRow> sweep(const Experiment& experiment, const ReleaseChoice& releases, const Strings& own,
                            bool shows_progress, const std::function<void(const SweepRow&)>& on_row) {
  const Catalog catalog = Catalog::load(releases);
  std::vector<Toolchain> toolchains;  // Opened first, so that a wrong path costs no time.
  for (const std::string& name : own) toolchains.push_back(open_toolchain(name));
  std::vector<SweepRow> rows;
  // One at a time: the command may write a file of its own choosing.
  for (Progress progress(shows_progress ? "Releases" : ""); const Release& release : catalog.releases) {
    const bool is_included = releases.includes(release);
    if (!is_included && !releases.names.empty()) continue;
    on_row(rows.emplace_back(
        SweepRow{release.name, release.product(),
                 is_included ? experiment.conduct(open_toolchain(release.name))
                             : Attempt{.detail = "not installed; --all accepts its maker's licence"}}));
    progress.advance(static_cast<double>(rows.size()), static_cast<double>(catalog.releases.size()));
  }
  for (std::size_t index = 0; index < own.size(); ++index)
    on_row(rows.emplace_back(SweepRow{own[index], begin_results(toolchains[index]).toolchain.product,
                                      experiment.conduct(toolchains[index])}));
  return rows;
}

Strings transitions(const std::vector<SweepRow>& rows) {
  Strings changes;
  std::map<std::string, const SweepRow*> last_of_product;
  for (const SweepRow& row : rows) {
    if (row.attempt.result == Attempt::Result::kUnsupported) continue;
    const SweepRow* previous = std::exchange(last_of_product[row.product], &row);
    if (previous != nullptr && previous->attempt.result != row.attempt.result) {
      changes.push_back(fmt::format("{} between {} and {}", row.attempt.failed() ? "Broken" : "Fixed",
                                    previous->name, row.name));
    }
  }
  return changes;
}

Strings newly_rejecting(const std::vector<SweepRow>& rows) {
  Strings names;
  std::set<std::string> have_passed;
  for (const SweepRow& row : rows) {
    if (row.attempt.passed()) have_passed.insert(row.product);
    if (row.attempt.rejects_input && have_passed.contains(row.product)) names.push_back(row.name);
  }
  return names;
}

}  // namespace assay
