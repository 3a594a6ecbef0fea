#include "device/element_type.h"

#include <bit>
#include <cstring>

#include "base/error.h"
#include "sim/core/floating.h"

namespace assay {
namespace {

// NumPy has no bfloat16, and the packages that add one save it as two opaque bytes.
constexpr ElementType kElementTypes[]{
    {"i8", {sim::Type::kSigned, 8}, "i1"},   {"u8", {sim::Type::kUnsigned, 8}, "u1"},
    {"i16", {sim::Type::kSigned, 16}, "i2"}, {"u16", {sim::Type::kUnsigned, 16}, "u2"},
    {"i32", {sim::Type::kSigned, 32}, "i4"}, {"u32", {sim::Type::kUnsigned, 32}, "u4"},
    {"i64", {sim::Type::kSigned, 64}, "i8"}, {"u64", {sim::Type::kUnsigned, 64}, "u8"},
    {"f16", {sim::Type::kFloat, 16}, "f2"},  {"bf16", {sim::Type::kBrainFloat, 16}, "V2"},
    {"f32", {sim::Type::kFloat, 32}, "f4"},  {"f64", {sim::Type::kFloat, 64}, "f8"}};

std::optional<sim::Bits> parse_hexadecimal(std::string_view digits) {
  sim::Bits bits = 0;
  const auto [stop, failure] = std::from_chars(digits.begin(), digits.end(), bits, 16);
  return failure == std::errc{} && stop == digits.end() ? std::optional(bits) : std::nullopt;
}

std::optional<sim::Bits> parse_float(std::string_view text, sim::Type type) {
  if (type.width == 32) {
    const auto value = parse_number<float>(text);
    return value ? std::optional<sim::Bits>(std::bit_cast<std::uint32_t>(*value)) : std::nullopt;
  }
  const auto value = parse_number<double>(text);
  if (!value) return std::nullopt;
  return type.width == 64 ? std::bit_cast<sim::Bits>(*value) : sim::encode(*value, type);
}

}  // namespace

const ElementType& ElementType::named(std::string_view name) {
  const auto* found = std::ranges::find(kElementTypes, name, &ElementType::name);
  if (found == std::end(kElementTypes))
    throw Error("unknown type '{}': use i8 to i64, u8 to u64, f16, bf16, f32 or f64", name);
  return *found;
}

const ElementType* ElementType::of_numpy(std::string_view code) {
  const auto* found = std::ranges::find(kElementTypes, code == "b1" ? "u1" : code, &ElementType::numpy_code);
  return found == std::end(kElementTypes) ? nullptr : found;
}

// Half and bfloat, which C++ lacks, are passed as their bits.
Argument ElementType::scalar(sim::Bits bits) const {
  using Kind = Argument::Kind;
  Argument argument(bits, is_float() && bytes() > 2 ? Kind::kFloat
                          : type.is_signed()        ? Kind::kSigned
                                                    : Kind::kUnsigned);
  argument.bytes.resize(bytes());
  return argument;
}

std::optional<sim::Bits> ElementType::parse(std::string_view text) const {
  const sim::Bits mask = sim::low_bits(type.width);
  const bool is_hexadecimal = text.starts_with("0x");
  text.remove_prefix(is_hexadecimal ? 2 : text.starts_with('+') ? 1 : 0);
  if (is_float() && !is_hexadecimal) return parse_float(text, type);
  if (type.is_signed() && !is_hexadecimal) {
    const auto value = parse_number<std::int64_t>(text);
    return value && sim::sign_extend(*value, type.width) == *value ? std::optional(*value & mask)
                                                                   : std::nullopt;
  }
  const auto bits = is_hexadecimal ? parse_hexadecimal(text) : parse_number<sim::Bits>(text);
  return bits && *bits <= mask ? bits : std::nullopt;
}

double ElementType::value_of(sim::Bits bits) const { return sim::decode(bits, type); }

std::string ElementType::format(sim::Bits bits) const {
  if (type.is_signed()) return std::to_string(sim::sign_extend(bits, type.width));
  if (!is_float()) return std::to_string(bits);
  if (sim::is_nan(bits, type)) return "nan";
  return type.width == 64 ? fmt::to_string(value_of(bits))
                          : fmt::to_string(static_cast<float>(value_of(bits)));
}

sim::Bits Array::operator[](std::size_t index) const {
  sim::Bits bits = 0;
  std::memcpy(&bits, bytes.data() + (index * type->bytes()), type->bytes());
  return bits;
}

std::string Array::text() const {
  std::string text;
  for (std::size_t index = 0; index < size(); ++index) text.append(" ").append(type->format((*this)[index]));
  return text;
}

}  // namespace assay
