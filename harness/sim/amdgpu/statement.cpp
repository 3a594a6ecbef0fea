#include "sim/amdgpu/statement.h"

#include <utility>

namespace assay::sim::amdgpu {
namespace {

std::optional<Bits> parse_hexadecimal(std::string_view text) {
  Bits value = 0;
  const auto [stop, failure] = std::from_chars(text.data(), text.data() + text.size(), value, 16);
  return failure == std::errc{} && stop == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

// Apart at spaces and commas, but not within brackets.
Strings words_of(std::string_view text) {
  Strings words;
  int depth = 0;
  bool is_in_word = false;
  for (const char letter : text.substr(0, text.find_last_not_of(' ') + 1)) {
    depth += int{letter == '(' || letter == '['} - int{letter == ')' || letter == ']'};
    if (depth == 0 && (letter == ' ' || letter == ',')) {
      is_in_word = false;
    } else if (letter != ' ') {
      if (!std::exchange(is_in_word, true)) words.emplace_back();
      words.back() += letter;
    }
  }
  return words;
}

}  // namespace

std::optional<std::int64_t> parse_integer(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(int{is_negative});
  const auto value = text.starts_with("0x") ? parse_hexadecimal(text.substr(2)) : parse_number<Bits>(text);
  if (!value) return std::nullopt;
  return static_cast<std::int64_t>(is_negative ? -*value : *value);
}

Statement Statement::parse(std::string_view text) {
  static const Strings bare = split(
      "clamp glc slc dlc scc sc0 sc1 nt nv offen idxen gds lds tfe high row_mirror row_half_mirror", ' ');
  const Strings words = words_of(text);
  Statement statement{words.empty() ? "" : words.front()};
  for (const std::string_view suffix : {"_e64_dpp", "_e32", "_e64", "_sdwa", "_dpp"}) {
    if (!statement.mnemonic.ends_with(suffix)) continue;
    statement.mnemonic.resize(statement.mnemonic.size() - suffix.size());
    statement.encoding = suffix.substr(1);
    break;
  }
  for (std::size_t index = 1; index < words.size(); ++index) {
    const std::string& word = words[index];
    const std::size_t colon = word.find_first_of(":[(");
    if (colon != std::string::npos && word[colon] == ':') {
      statement.modifiers[word.substr(0, colon)] = word.substr(colon + 1);
    } else if (contains(bare, word)) {
      statement.modifiers[word];
    } else {
      statement.operands.push_back(word);
    }
  }
  return statement;
}

// A line is like "\ts_nop 0   // 000000001700: BF800000", and a branch's ends in "<name+0x78>".
std::vector<Line> lines_in(std::string_view listing) {
  constexpr std::size_t kWord = 9;  // With the space before it.
  std::vector<Line> lines;
  while (!listing.empty()) {
    const std::string_view text = listing.substr(0, listing.find('\n'));
    listing.remove_prefix(std::min(text.size() + 1, listing.size()));
    const std::size_t comment = text.find("// ");
    const std::size_t colon = text.find(':', comment);
    if (!text.starts_with('\t') || colon == std::string_view::npos) continue;
    const auto address = parse_hexadecimal(text.substr(comment + 3, colon - comment - 3));
    Line line{static_cast<Site>(address.value_or(0)), 0, 0, text.substr(1, comment - 1)};
    for (std::size_t at = colon + 2; at + kWord - 1 <= text.size(); at += kWord, line.bytes += 4) {
      const auto word = parse_hexadecimal(text.substr(at, kWord - 1));
      if (!word) break;
      if (line.bytes == 0) line.first_word = *word;
      line.last_word = *word;
    }
    if (address && line.bytes > 0) lines.push_back(line);
  }
  if (!std::ranges::is_sorted(lines, {}, &Line::address)) std::ranges::stable_sort(lines, {}, &Line::address);
  return lines;
}

}  // namespace assay::sim::amdgpu
