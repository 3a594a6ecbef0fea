#include "testing/project/database.h"

#include <map>

#include "base/error.h"
#include "base/json.h"
#include "base/regex.h"
#include "base/shell.h"
#include "testing/project/side_files.h"

namespace assay {
namespace {

// The input is put last, so a -x that came after it must go too. To nvcc that holds wherever it stands.
Strings without_input(const Strings& words, const fs::path& folder, const fs::path& file, bool for_nvcc) {
  static const Regex takes_a_file("--?(include|imacros|main-file-name)");
  Strings flags;
  bool is_after_input = false;
  for (auto word = words.begin(); word < words.end(); ++word) {
    std::error_code absent;
    const bool is_value = !flags.empty() && takes_a_file.matches_whole(flags.back());
    if (!is_value && fs::equivalent(folder / *word, file, absent)) {
      is_after_input = true;
    } else if (is_after_input && !for_nvcc && word->starts_with("-x")) {
      if (*word == "-x" && word + 1 < words.end()) ++word;
    } else if (*word != "--") {
      flags.push_back(*word);
    }
  }
  return flags;
}

Strings as_hipcc_passes_them(Strings flags, const fs::path& file) {
  for (std::string& flag : flags) flag = Regex("^--amdgpu-target=").replace_all(flag, "--offload-arch=");
  if (!has_flag(flags, "-O.*")) flags.insert(flags.begin(), "-O3");
  if (has_flag(flags, "-x.*")) return flags;
  return flags + Strings{"-x", file.extension() == ".c" ? "c" : "hip"};
}

Strings without_launchers(const Strings& words) {
  static const Regex launcher(R"((.*/)?(s?ccache|distcc|icecc|buildcache|env|cmake|time|nice)|\w+=.*|-E|--)");
  return {std::ranges::find_if_not(words, [](const auto& word) { return launcher.matches_whole(word); }),
          words.end()};
}

Entry read_entry(const Json& json, const fs::path& home) {
  Entry entry{.folder = home / json.at("directory").get<std::string>()};
  entry.file = (entry.folder / json.at("file").get<std::string>()).lexically_normal();
  entry.name = name_of_source(entry.file, home);
  entry.words =
      without_launchers(json.contains("arguments") ? json.at("arguments").get<Strings>()
                                                   : shell_words(json.at("command").get<std::string>()));
  if (entry.words.empty()) throw Error("it has no command");
  entry.program = entry.words.front();
  entry.words.erase(entry.words.begin());
  return entry;
}

}  // namespace

Strings Entry::flags() const {
  if (!fs::is_directory(folder))
    throw Error("the folder {} of the entry for {} does not exist", folder.string(), file.string());
  if (!fs::is_regular_file(file)) throw Error("the source file {} does not exist", file.string());
  const Strings kept =
      without_input(without_side_files(words, folder, is_for("nvcc")), folder, file, is_for("nvcc"));
  return is_for("hipcc") ? as_hipcc_passes_them(kept, file) : kept;
}

CompilationDatabase CompilationDatabase::read(const fs::path& place) {
  static const Regex library_prefix(R"(^\[json.*?\] )");
  const fs::path file = fs::absolute(fs::is_directory(place) ? place / "compile_commands.json" : place);
  const Json list = read_json(file);
  if (!list.is_array())
    throw Error("{} is not a compilation database: it is no list of entries", file.string());
  CompilationDatabase database;
  std::map<std::string, int> uses;
  for (std::size_t index = 0; index < list.size(); ++index) {
    const Json& json = list[index];
    try {
      Entry& entry = database.entries.emplace_back(read_entry(json, file.parent_path()));
      if (const int use = ++uses[entry.name]; use > 1) entry.name += fmt::format("#{}", use);
    } catch (const std::exception& failure) {
      const bool names_a_file = json.contains("file") && json.at("file").is_string();
      database.mistakes.push_back(fmt::format("entry {} of {}{} cannot be read: {}", index + 1, file.string(),
                                              names_a_file ? ", for " + json.value("file", "") + "," : "",
                                              library_prefix.replace_all(failure.what(), "")));
    }
  }
  return database;
}

std::string name_of_source(const fs::path& file, const fs::path& home) {
  static const Regex way_up(R"(^(\.\./)+)");
  return way_up.replace_all(file.lexically_proximate(home), "");
}

std::string source_language(const Strings& flags, const fs::path& file) {
  static const std::map<std::string, std::string> by_suffix{
      {".cu", "cuda"}, {".hip", "hip"}, {".cl", "cl"}, {".clcpp", "clcpp"}};
  static const Regex option(R"(\n-x[\n=]?(.+))");
  const Strings named = option.capture_all("\n" + join(flags, "\n"));
  if (!named.empty() && named.back() != "none") return named.back();
  const auto found = by_suffix.find(file.extension());
  return found == by_suffix.end() ? "" : found->second;
}

bool has_flag(const Strings& flags, std::string_view expression) {
  const Regex wanted(expression);
  return std::ranges::any_of(flags, [&](const std::string& flag) { return wanted.matches_whole(flag); });
}

}  // namespace assay
