#include "workflows/check/agreement.h"

#include <cmath>
#include <cstring>

#include "base/regex.h"
#include "base/statistics.h"
#include "sim/core/floating.h"

namespace assay {
namespace {

// A result that is small because its terms cancel has the error of those terms. The usual size of what the
// kernel wrote stands for them, and the median is taken so that one huge value excuses nothing.
double usual_magnitude(const Array& before, const Array& after) {
  Samples magnitudes;
  for (std::size_t index = 0; index < after.size(); ++index) {
    const double value = std::fabs(after.type->value_of(after[index]));
    if (after[index] != before[index] && std::isfinite(value) && value != 0) magnitudes.push_back(value);
  }
  return magnitudes.empty() ? 0 : median(magnitudes);
}

bool is_near(double expected, double found, double tolerance, double scale) {
  if (!std::isfinite(expected) || !std::isfinite(found))
    return expected == found || (std::isnan(expected) && std::isnan(found));
  return std::fabs(found - expected) <= tolerance * std::max(std::fabs(expected), scale);
}

// A struct's padding is undefined, and one build may store it where the other does not.
void level_undefined_bytes(const Array& before, const Array& expected, Array& found) {
  for (std::size_t at = 0; at < found.bytes.size(); ++at) {
    const auto is_undefined = [&](const Array& array) {
      return at < array.undefined.size() && array.undefined[at] != 0;
    };
    if (is_undefined(expected) || (is_undefined(found) && expected.bytes[at] == before.bytes[at]))
      found.bytes[at] = expected.bytes[at];
  }
}

// The same buffer lies elsewhere in each build. So where both have stored a pointer to the same place in it,
// this gives `found` the other's.
Array with_pointers_of(const Outputs& expected, const Outputs& found, std::size_t index) {
  Array moved = found.after[index].second;
  const std::string& wanted = expected.after[index].second.bytes;
  if (wanted == moved.bytes) return moved;
  for (std::size_t at = 0; at + 8 <= std::min(wanted.size(), moved.bytes.size()); at += 8) {
    std::array<std::uint64_t, 2> words{};
    std::memcpy(words.data(), &wanted[at], 8);
    std::memcpy(&words[1], &moved.bytes[at], 8);
    for (std::size_t target = 0; target < found.after.size(); ++target) {
      const Array& buffer = expected.after[target].second;
      const std::uint64_t offset = words[0] - buffer.address;
      if (buffer.address != 0 && offset <= buffer.bytes.size() &&
          words[1] - found.after[target].second.address == offset)
        moved.bytes.replace(at, 8, wanted, at, 8);
    }
  }
  return moved;
}

Array in_order(const Array& array) {
  const ElementType& type = *array.type;
  std::vector<sim::Bits> elements;
  for (std::size_t index = 0; index < array.size(); ++index) elements.push_back(array[index]);
  std::ranges::sort(elements, [&](sim::Bits left, sim::Bits right) {
    return type.is_float() ? std::strong_order(type.value_of(left), type.value_of(right)) < 0 : left < right;
  });
  Array sorted{&type};
  for (const sim::Bits element : elements) sorted.push_back(element);
  return sorted;
}

std::string disagreement(const std::string& label, const Array& before, Array expected, Array found,
                         const Leeway& leeway) {
  if (expected.bytes == found.bytes) return "";
  if (expected.size() != found.size())
    return fmt::format("{} has {}, not {}", label, counted(found.size(), "element"), expected.size());
  const ElementType& type = *expected.type;
  const double tolerance = type.is_float() ? leeway.tolerance.value_or(usual_tolerance(type)) : 0;
  const double scale = type.is_float() ? usual_magnitude(before, expected) : 0;
  level_undefined_bytes(before, expected, found);
  const bool is_unordered = contains(leeway.unordered, label);
  if (is_unordered) std::tie(expected, found) = std::pair(in_order(expected), in_order(found));
  std::vector<std::size_t> places;
  for (std::size_t index = 0; index < expected.size(); ++index) {
    if (expected[index] == found[index]) continue;
    if (!type.is_float() ||
        !is_near(type.value_of(expected[index]), type.value_of(found[index]), tolerance, scale))
      places.push_back(index);
  }
  if (places.empty()) return "";
  return fmt::format("{}{}[{}] is {}, not {} ({} of {} differ)", is_unordered ? "sorted, " : "", label,
                     places.front(), type.format(found[places.front()]),
                     type.format(expected[places.front()]), places.size(),
                     counted(expected.size(), "element"));
}

// A real number may also have been rounded the other way in its last printed digit.
bool lines_agree(const std::string& expected, const std::string& found, double tolerance) {
  static const Regex real(R"((-?\d+\.\d+(?:[eE][-+]\d+)?))");
  static const Regex parts(R"(\.(\d+)(?:[eE]\+?(-?\d+))?)");
  if (real.replace_all(expected, "#") != real.replace_all(found, "#")) return false;
  return std::ranges::equal(
      real.capture_all(expected), real.capture_all(found), [&](const auto& one, const auto& other) {
        const Strings digits = parts.groups(one).value();
        const double last_digit =
            std::pow(10, parse_number<double>(digits[2]).value_or(0) - static_cast<double>(digits[1].size()));
        const double value = parse_number<double>(one).value_or(0);
        return std::fabs(parse_number<double>(other).value_or(0) - value) <=
               (1.5 * last_digit) + (tolerance * std::fabs(value));
      });
}

// Threads print in any order.
std::string disagreement_in_print(const std::string& expected, const std::string& found,
                                  const Leeway& leeway) {
  Strings expected_lines = lines_of(expected);
  Strings found_lines = lines_of(found);
  if (expected_lines.size() != found_lines.size())
    return fmt::format("it prints {}, not {}", counted(found_lines.size(), "line"), expected_lines.size());
  std::ranges::sort(expected_lines);
  std::ranges::sort(found_lines);
  const double tolerance = leeway.tolerance.value_or(usual_tolerance(ElementType::named("f32")));
  const auto [wanted, given] = std::ranges::mismatch(
      expected_lines, found_lines,
      [&](const auto& one, const auto& other) { return one == other || lines_agree(one, other, tolerance); });
  return wanted == expected_lines.end()
             ? ""
             : printable(fmt::format("it prints '{:.200}', not '{:.200}'", *given, *wanted));
}

}  // namespace

bool Outputs::has_any_effect(const Leeway& leeway) const {
  for (std::size_t index = 0; index < after.size(); ++index) {
    if (!contains(leeway.ignored, after[index].first) &&
        after[index].second.bytes != before[index].second.bytes)
      return true;
  }
  return !printed.empty() && !contains(leeway.ignored, kPrinted);
}

std::map<std::string, std::string> disagreements(const Outputs& expected, const Outputs& found,
                                                 const Leeway& leeway) {
  std::map<std::string, std::string> all{
      {kPrinted, disagreement_in_print(expected.printed, found.printed, leeway)}};
  for (std::size_t index = 0; index < expected.after.size(); ++index) {
    const auto& [label, array] = expected.after[index];
    all[label] = disagreement(label, expected.before[index].second, array,
                              with_pointers_of(expected, found, index), leeway);
  }
  std::erase_if(
      all, [&](const auto& entry) { return entry.second.empty() || contains(leeway.ignored, entry.first); });
  return all;
}

}  // namespace assay
