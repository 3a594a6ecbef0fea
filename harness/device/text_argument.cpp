#include "device/text_argument.h"

#include <cmath>

#include "base/error.h"
#include "base/random.h"
#include "base/regex.h"
#include "device/array_file.h"
#include "device/buffer.h"
#include "sim/core/floating.h"

namespace assay {
namespace {

sim::Bits parse_element(const ElementType& type, const std::string& value, const std::string& text) {
  const auto bits = type.parse(trim(value));
  if (!bits) throw Error("in '{}', '{}' is not a value of {}", text, value, type.name);
  return *bits;
}

// An empty value between two commas is a mistake, and so is not passed over.
Array parse_elements(const ElementType& type, const std::string& values, const std::string& text) {
  Array array{&type};
  for (const std::string& value : lines_of(replace_all(values + ",", ",", "\n")))
    array.push_back(parse_element(type, value, text));
  return array;
}

std::size_t parse_count(const std::string& count, std::size_t most, const std::string& text) {
  const std::size_t number = parse_number<std::size_t>(count).value_or(0);
  if (number == 0 || number > most) throw Error("in '{}', give a count from 1 to {}", text, most);
  return number;
}

// `range` is LOW..HIGH, or "" for the whole of an integer type, and for floats from -1 to 1.
Array random_array(const ElementType& element, std::size_t count, std::string range, Random random,
                   const std::string& text) {
  const sim::Type type = element.type;
  if (range.empty() && element.is_float()) range = "-1..1";
  const std::size_t dots = range.find("..");
  if (!range.empty() && dots == std::string::npos) throw Error("in '{}', give a range like 0..9", text);
  const auto end_of = [&](const std::string& value) { return parse_element(element, value, text); };
  const sim::Bits low = range.empty() ? 0 : end_of(range.substr(0, dots));
  const sim::Bits high = range.empty() ? sim::low_bits(type.width) : end_of(range.substr(dots + 2));
  const double from = element.is_float() ? element.value_of(low) : 0;
  const double to = element.is_float() ? element.value_of(high) : 0;
  const sim::Bits sign = type.is_signed() && !range.empty() ? sim::sign_bit(type) : 0;
  if (element.is_float() ? from > to || !std::isfinite(to - from) : (low ^ sign) > (high ^ sign))
    throw Error("in '{}', the range must go up from one finite number to another", text);
  const sim::Bits choices = ((high - low) & sim::low_bits(type.width)) + 1;  // 0 stands for 2^64.
  Array array{&element};
  for (std::size_t index = 0; index < count; ++index) {
    array.push_back(element.is_float() ? sim::encode(random.uniform(from, to), type)
                                       : low + (choices == 0 ? random.bits() : random.below(choices)));
  }
  return array;
}

Random random_for(const std::string& label, std::uint64_t seed) {
  constexpr int kDigits = 16;
  return Random(std::stoull(hash_text(fmt::format("{} {}", seed, label)).substr(0, kDigits), nullptr, 16));
}

// `role` is what comes before the type, and `rest` what comes after it.
Array parse_buffer(const std::string& role, const ElementType& type, const std::string& rest,
                   const std::string& text, const std::string& label, const TextArgument::Context& context) {
  if (role == "buf") return parse_elements(type, rest, text);
  if (role == "raw") return read_raw(context.folder / rest, type);
  const std::size_t colon = role == "rand" ? std::min(rest.find(':'), rest.size()) : rest.size();
  const std::size_t count = parse_count(rest.substr(0, colon), kLargestArray / type.bytes(), text);
  if (role == "out") return {&type, poison_bytes(count * type.bytes())};
  if (role == "zero") return {&type, std::string(count * type.bytes(), '\0')};
  return random_array(type, count, rest.substr(std::min(colon + 1, rest.size())),
                      random_for(label, context.seed), text);
}

TextArgument parse_part(const std::string& text, const std::string& label,
                        const TextArgument::Context& context, bool is_field) {
  constexpr std::size_t kLargestStruct = 1 << 15;
  static const Regex buffer(R"(^(buf|out|zero|rand|raw):(\w*):(.*)$)");
  static const Regex scalar(R"(^([^:]*):([^:]*)$)");
  if (text.starts_with("npy:")) return {label, read_npy(context.folder / text.substr(4)), true};
  if (const auto parts = buffer.groups(text)) {
    const ElementType& type = ElementType::named(parts->at(2));
    return {label, parse_buffer(parts->at(1), type, parts->at(3), text, label, context), true};
  }
  const auto parts = scalar.groups(text);
  if (!parts) throw Error("'{}' is not like u32:7, buf:f32:1,2.5, out:i64:4 or struct:u32:7/f64:2.5", text);
  const std::string& values = parts->at(2);
  if (is_field && parts->at(1) == "pad")
    return {label, {&ElementType::named("u8"), std::string(parse_count(values, kLargestStruct, text), '\0')}};
  TextArgument argument{label, parse_elements(ElementType::named(parts->at(1)), values, text)};
  if (!is_field && argument.contents.size() > 1)
    throw Error("'{0}' is several values: write buf:{0} for a buffer, or struct:{0} to pass them by value",
                text);
  return argument;
}

}  // namespace

TextArgument TextArgument::parse(const std::string& text, const std::string& label, const Context& context) {
  constexpr std::string_view kStruct = "struct:";
  if (!text.starts_with(kStruct)) return parse_part(text, label, context, false);
  // A slash in a file's name parts no fields.
  static const Regex next_field(R"(/(\w+:))");
  TextArgument whole{label};
  for (const std::string& field :
       lines_of(next_field.replace_all(text.substr(kStruct.size()), "\n\\1") + "\n"))
    whole.fields.push_back(
        parse_part(field, fmt::format("{}.{}", label, whole.fields.size()), context, true));
  return whole;
}

std::vector<const TextArgument*> TextArgument::buffers() const {
  std::vector<const TextArgument*> found;
  if (is_buffer) found.push_back(this);
  for (const TextArgument& field : fields) {
    if (field.is_buffer) found.push_back(&field);
  }
  return found;
}

}  // namespace assay
