#include "sim/core/print.h"

#include <bit>
#include <cstdio>

#include "base/regex.h"

namespace assay::sim {
namespace {

template <typename Printed>
std::string as_c_prints(const std::string& conversion, Printed value) {
  std::string text(std::max(std::snprintf(nullptr, 0, conversion.c_str(), value), 0), '\0');
  std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
  return text;
}

// A width or a precision. It is bounded, since it sets how much is allocated.
std::int64_t take_extent(const std::string& written, PrintArguments& arguments) {
  constexpr std::int64_t kWidest = 4096;
  const std::int64_t extent = written == "*" ? sign_extend(arguments.next_number(4), 32)
                                             : parse_number<std::int64_t>(written).value_or(0);
  return std::clamp(extent, -kWidest, kWidest);
}

// `parts` are the groups of the expression below.
std::string convert(const Strings& parts, PrintArguments& arguments) {
  const std::string& length = parts[5];
  const char letter = parts[6].front();
  std::string head = "%" + parts[1];
  if (!parts[2].empty()) head += std::to_string(take_extent(parts[2], arguments));
  if (const std::int64_t precision = parts[3].empty() ? -1 : take_extent(parts[4], arguments); precision >= 0)
    head += "." + std::to_string(precision);
  if (letter == 's') return as_c_prints(head + letter, arguments.next_text().c_str());
  if (letter == 'c') return as_c_prints(head + letter, static_cast<int>(arguments.next_number(4)));
  if (letter == 'p') return as_c_prints(head + letter, std::bit_cast<void*>(arguments.next_number(8)));
  if (mentions("aAeEfFgG", parts[6]))
    return as_c_prints(head + letter, std::bit_cast<double>(arguments.next_number(8)));
  const std::uint8_t width = length == "hh" ? 8 : length == "h" ? 16 : length.empty() ? 32 : 64;
  const Type type{letter == 'd' || letter == 'i' ? Type::kSigned : Type::kUnsigned, width};
  const unsigned long long number = extend(arguments.next_number(width == 64 ? 8 : 4), type);
  return as_c_prints(head + "ll" + letter, number);
}

}  // namespace

std::string format_print(std::string_view format, PrintArguments& arguments) {
  static const Regex conversion(
      R"(^%([-+ #0]*)(\*|\d*)(\.(\*|\d*))?(hh|h|ll|l|j|z|t)?([diouxXaAeEfFgGcsp]))");
  std::string text;
  while (!format.empty()) {
    const auto parts = format.front() == '%' ? conversion.groups(format) : std::nullopt;
    text += parts ? convert(*parts, arguments) : std::string(1, format.front());
    format.remove_prefix(parts ? parts->front().size() : format.starts_with("%%") ? 2 : 1);
  }
  return text;
}

}  // namespace assay::sim
