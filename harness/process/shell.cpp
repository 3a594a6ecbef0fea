#include "process/shell.h"

#include "support/regex.h"

namespace assay {

std::string shell_word(std::string_view text) {
  static const Regex plain(R"([\w@+=:,./-]+)");
  if (plain.matches_whole(text)) return std::string(text);
  return "'" + replace_all(text, "'", R"('\'')") + "'";
}

std::string shell_command(const Strings& arguments) {
  Strings words;
  for (const std::string& argument : arguments) words.push_back(shell_word(argument));
  return join(words, " ");
}

}  // namespace assay
