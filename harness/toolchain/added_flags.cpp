#include "toolchain/added_flags.h"

#include "base/error.h"
#include "base/shell.h"
#include "toolchain/compile_job.h"
#include "toolchain/product.h"

namespace assay {
namespace {

// Each with the words that are its value.
std::vector<Strings> flags_in(const std::string& text) {
  std::vector<Strings> flags;
  for (const std::string& word : shell_words(text)) {
    if (word == "-mllvm") continue;
    const bool awaits_value = !flags.empty() && flags.back().size() == 1 &&
                              flags.back()[0].starts_with("-X") && !mentions(flags.back()[0], "=");
    if (word.starts_with('-') && !awaits_value) flags.emplace_back();
    if (flags.empty()) throw Error("--flags: '{}' is not a flag", word);
    flags.back().push_back(word);
  }
  return flags;
}

Strings spelt(const Strings& flag, const std::string& prefix) {
  Strings words;
  for (const std::string& word : flag)
    words = words + (prefix.empty() ? Strings{word} : Strings{prefix, word});
  return words;
}

// A crash is no refusal: it is what the run is there to find. Clang reads many a misspelt flag as one for the
// linker, and only warns that it has no use for it.
Strings refusals_of(const Tool& tool, const Strings& call, const fs::path& folder) {
  static const Regex refusal(
      "(?i)unknown (?:command line )?(?:argument|option)|unsupported (?:argument|option)|unrecognized "
      "command|"
      "(?:argument|input) unused|for the -\\S+ option:|invalid (?:integral )?value|is not defined for option|"
      "too many positional|no such file");
  const Strings trial = call + tool.flag_use.trial + Strings{"-o", "trial.out"};
  Strings lines =
      lines_of(CompileJob{.arguments = trial, .limits = kQuestionLimits, .folder = folder}.run().output);
  std::erase_if(lines, [](const std::string& line) { return !refusal.found_in(line); });
  return lines;
}

// Empty if the tool does not know it.
Strings spelling_for(const Tool& tool, const Strings& command, const Strings& flag, const fs::path& folder) {
  for (const std::string& prefix : tool.flag_use.prefixes) {
    const Strings refusals = refusals_of(tool, command + spelt(flag, prefix), folder);
    // A command may have flags of its own that the trial has no use for, such as those for the linker.
    if (refusals.empty() || refusals == refusals_of(tool, command, folder)) return spelt(flag, prefix);
  }
  return {};
}

}  // namespace

void add_flags(Toolchain& toolchain, const std::string& text) {
  const TemporaryFolder folder;
  for (const char* input : {"empty.c", "empty.ll"}) write_scratch(folder.path() / input, "");
  Strings words;
  for (const Strings& flag : flags_in(text)) {
    bool is_known = false;
    for (const auto& [name, command] : toolchain.commands) {
      const Strings spelling = spelling_for(*tool_named(name), command, flag, folder.path());
      if (spelling.empty()) continue;
      toolchain.added_flags[name] = toolchain.added_flags[name] + spelling;
      is_known = true;
    }
    if (!is_known) throw Error("--flags: no tool of {} accepts '{}'", toolchain.name, join(flag, " "));
    words = words + flag;
  }
  toolchain.flags = shell_command(words);
  if (!words.empty()) toolchain.name += " with " + toolchain.flags;
}

}  // namespace assay
