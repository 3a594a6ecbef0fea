#include "model/bug.h"

#include "base/error.h"

namespace assay {

Regex compile_signature_part(const std::string& part) {
  static const Regex spaces(R"((\\[ \t])+)");
  std::string pattern;
  for (std::string_view rest = part; !rest.empty();) {
    const std::size_t open = std::min(rest.find("{{"), rest.size());
    pattern += spaces.replace_all(Regex::escape(rest.substr(0, open)), "[ \t]+");
    if (open == rest.size()) break;
    std::size_t close = rest.find("}}", open);
    if (close == std::string_view::npos) throw Error("'{{{{' is not closed in '{}'", part);
    while (rest.substr(close + 2).starts_with('}')) ++close;  // As in {{a{2}}}.
    pattern += fmt::format("(?m:{})", rest.substr(open + 2, close - open - 2));
    rest.remove_prefix(close + 2);
  }
  Regex regex(pattern);
  if (regex.found_in("")) throw Error("'{}' matches any output", part);
  return regex;
}

std::string noun_for(const std::string& kind) {
  constexpr std::array kNouns{"miscompile", "invalid output", "crash", "hang", "false rejection", "failure"};
  return kNouns.at(index_of(kKinds, kind));
}

std::string count_of_kind(std::size_t count, const std::string& kind, const std::string& adjective) {
  const std::string ending = count == 1 ? "" : kind == "crash" ? "es" : "s";
  return fmt::format("{} {}{}", count, trim(adjective + " " + noun_for(kind)), ending);
}

std::string failed_assertion(const std::string& output) {
  static const Regex assertion(R"((Assertion .* failed|UNREACHABLE executed.*|Bad machine code: [^*\n]*\w))");
  return assertion.capture(output);
}

bool Bug::shows_in(const std::string& output) const {
  // A tool that echoes the case must not be taken to have the bug that the case describes.
  static const Regex echoed_directive(R"((?m)^.*\bSIGNATURE(-AND)?:.*$)");
  const std::string evidence = echoed_directive.replace_all(output, "");
  return std::ranges::any_of(signatures, [&](const Signature& signature) {
    return std::ranges::all_of(
        signature, [&](const std::string& part) { return compile_signature_part(part).found_in(evidence); });
  });
}

}  // namespace assay
