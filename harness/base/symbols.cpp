#include "base/symbols.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

#include "base/regex.h"

namespace assay {
namespace {

int nesting_of(char mark) { return int{mentions("(<[{", {&mark, 1})} - int{mentions(")>]}", {&mark, 1})}; }

// Where the bracket opens that ends `name`; its size if it does not end in that one.
std::size_t start_of_last_group(const std::string& name, char closing) {
  if (!name.ends_with(closing)) return name.size();
  int depth = 0;
  for (std::size_t at = name.size(); at-- > 0;) {
    depth += nesting_of(name[at]);
    if (depth == 0) return at;
  }
  return name.size();
}

// From the fullest to the shortest.
Strings ways_to_call(const std::string& symbol) {
  Strings ways{symbol, replace_all(readable_name(symbol), " ", "")};
  for (const char closing : {')', '>'})
    ways.push_back(ways.back().substr(0, start_of_last_group(ways.back(), closing)));
  return ways;
}

}  // namespace

std::string demangle(const std::string& symbol) {
  // macOS adds an underscore, and a SYCL kernel is named by the type information of its class.
  static const Regex mangled(R"(^_?(_Z\w+))");
  const std::string name = mangled.capture(symbol);
  if (name.empty()) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> text(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? replace_all(text.get(), "typeinfo name for ", "") : symbol;
}

std::string readable_name(const std::string& symbol) {
  static const Regex unique_mark(R"(^__nv_static_\w+?_(_Z)|(?:__|\.)(?:intern|static)(?:__|\.)[0-9a-f_]+$)");
  // nvcc puts a static variable in a namespace with a hash in its name.
  static const Regex noise(R"(^void |_INTERNAL_?\w+::)");
  return noise.replace_all(demangle(unique_mark.replace_all(symbol, R"(\1)")), "");
}

std::optional<Strings> parameter_types(const std::string& name) {
  const std::size_t start = start_of_last_group(name, ')');
  if (start == name.size()) return std::nullopt;
  std::string list = name.substr(start + 1, name.size() - start - 2);
  int depth = 0;
  for (char& mark : list) {
    depth += nesting_of(mark);
    if (depth == 0 && mark == ',') mark = '\n';
  }
  return split(list, '\n');
}

Strings symbols_named(const std::string& given, const Strings& symbols) {
  if (contains(symbols, given)) return {given};
  const std::string wanted = replace_all(given.starts_with("void ") ? given.substr(5) : given, " ", "");
  Strings exact;
  Strings in_a_namespace;
  for (const std::string& symbol : symbols) {
    const Strings ways = ways_to_call(symbol);
    if (contains(ways, wanted)) exact.push_back(symbol);
    if (std::ranges::any_of(ways, [&](const std::string& way) { return way.ends_with("::" + wanted); }))
      in_a_namespace.push_back(symbol);
  }
  return exact.empty() ? in_a_namespace : exact;
}

}  // namespace assay
