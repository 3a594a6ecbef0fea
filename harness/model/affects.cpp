#include "model/affects.h"

#include "base/error.h"
#include "base/regex.h"

namespace assay {

Affects Affects::parse(std::string_view text, const Strings& products) {
  Affects affects;
  affects.text_ = trim(text);
  if (affects.text_ == "none") return affects;
  for (const std::string& range : split(text, ',')) affects.ranges_.push_back(parse_range(range, products));
  if (affects.ranges_.empty()) throw Error("no releases are named: write 'none' for a guarded case");
  return affects;
}

Affects::Range Affects::parse_range(const std::string& text, const Strings& products) {
  static const Regex relation_and_space(R"(\s*([<>=]+)\s*)");
  static const Regex bound_form(R"(^([<>]=?|=)(.*)$)");
  static const Regex condition(R"(\s+with\s+assertions$)");
  const Strings words = split(relation_and_space.replace_all(condition.replace_all(text, ""), R"( \1)"), ' ');
  Range range{.product = words.front(), .needs_assertions = condition.found_in(text)};
  if (!products.empty() && !contains(products, range.product))
    throw Error("unknown product '{}': use one of {}", range.product, join(products, ", "));
  for (auto word = words.begin() + 1; word != words.end(); ++word) {
    const Strings parts = bound_form.groups(*word).value_or(Strings(3));
    const auto version = Version::parse(parts[2]);
    if (!version) throw Error("'{}' is not a bound such as >=21, <22.1 or =15.0.5", *word);
    range.bounds.push_back({parts[1], *version});
  }
  for (const Bound& lower : range.bounds) {
    for (const Bound& upper : range.bounds) {
      const bool opposed = !lower.relation.starts_with('<') && !upper.relation.starts_with('>');
      if (opposed && !upper.admits(lower.version)) throw Error("no version lies in '{}'", text);
    }
  }
  return range;
}

bool Affects::Bound::admits(const Version& candidate) const {
  const auto order = candidate.compare_to_bound(version);
  if (order == 0) return relation.ends_with('=');
  return relation.starts_with(order < 0 ? '<' : '>');
}

bool Affects::Range::includes(const Products& products, bool has_assertions) const {
  const auto found = products.find(product);
  return found != products.end() && (has_assertions || !needs_assertions) &&
         std::ranges::all_of(bounds, [&](const Bound& bound) { return bound.admits(found->second); });
}

bool Affects::includes(const Products& products, bool has_assertions) const {
  return std::ranges::any_of(ranges_,
                             [&](const Range& range) { return range.includes(products, has_assertions); });
}

std::string Affects::first_fix(const Products& products, bool has_assertions) const {
  for (const Range& range : ranges_) {
    if (!range.includes(products, has_assertions)) continue;
    for (const auto& [relation, version] : range.bounds) {
      if (relation == "<") return fmt::format("{} {}", range.product, version.text());
      if (!relation.starts_with('>')) return fmt::format("the {} after {}", range.product, version.text());
    }
  }
  return "";
}

}  // namespace assay
