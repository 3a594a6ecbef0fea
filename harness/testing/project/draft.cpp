// Launches that are guessed from a kernel's signature.

#include <span>

#include "base/json.h"
#include "base/regex.h"
#include "base/symbols.h"
#include "testing/project/launches.h"

namespace assay {
namespace {

// A block of this many threads, and integers of this value, fit buffers that hold its square. That suits a
// kernel that goes over a vector, and one that goes over a matrix.
constexpr std::size_t kDraftSide = 64;

// A type of C++ as so many elements.
struct Elements {
  const ElementType* type = nullptr;
  std::size_t count = 1;
};

Elements elements_of_type(const std::string& written) {
  static const std::map<std::string, const char*> scalars{
      {"bool", "u8"},           {"char", "i8"},
      {"signed char", "i8"},    {"uchar", "u8"},
      {"short", "i16"},         {"ushort", "u16"},
      {"int", "i32"},           {"uint", "u32"},
      {"long", "i64"},          {"ulong", "u64"},
      {"longlong", "i64"},      {"ulonglong", "u64"},
      {"float", "f32"},         {"double", "f64"},
      {"_Float16", "f16"},      {"__half", "f16"},
      {"__bf16", "bf16"},       {"__nv_bfloat16", "bf16"},
      {"hip_bfloat16", "bf16"}, {"__hip_bfloat16", "bf16"}};
  static const Regex qualifier(R"( ?\b(const|volatile|__?restrict|restrict)\b)");
  static const Regex hip_vector(R"(^HIP_vector_type<(.+), (\d)u>$)");
  static const Regex vector(R"(^(.+)([1-4])$)");
  std::string name = hip_vector.replace_all(trim(qualifier.replace_all(written, "")), R"(\1\2)");
  name = replace_all(replace_all(name, "unsigned ", "u"), "long long", "longlong");
  if (scalars.contains(name)) return {&ElementType::named(scalars.at(name))};
  const auto parts = vector.groups(name);
  if (!parts || !scalars.contains(parts->at(1))) return {};
  return {&ElementType::named(scalars.at(parts->at(1))), std::stoul(parts->at(2))};
}

// A wide integer may well be an index.
std::string draft_buffer(const Elements& elements) {
  const ElementType& type = *elements.type;
  const std::string range = type.is_float()    ? ":0.1..1"
                            : type.bytes() > 1 ? fmt::format(":0..{}", kDraftSide - 1)
                                               : "";
  return fmt::format("rand:{}:{}{}", type.name, kDraftSide * kDraftSide * elements.count, range);
}

std::string draft_value(const Elements& elements) {
  const ElementType& type = *elements.type;
  const std::string value = type.is_float() ? "0.75" : type.bytes() == 1 ? "1" : std::to_string(kDraftSide);
  return fmt::format("{}{}:{}", elements.count > 1 ? "struct:" : "", type.name,
                     join(Strings(elements.count, value), ","));
}

struct DraftArgument {
  std::string text;
  const ElementType* buffer_type = nullptr;
  bool is_known = true;
};

DraftArgument draft_argument(const std::string& type, const KernelInterface::Parameter& parameter) {
  using Parameter = KernelInterface::Parameter;
  static const Regex pointer(R"(^([^*]+)\*[\w ]*$)");
  const std::string pointee = pointer.capture(type);
  const Elements elements = elements_of_type(pointee.empty() ? type : pointee);
  if (elements.type != nullptr && !pointee.empty()) return {draft_buffer(elements), elements.type};
  if (elements.type != nullptr && elements.type->bytes() * elements.count == parameter.bytes)
    return {draft_value(elements)};
  if (mentions(type, "*") || parameter.kind == Parameter::kPointer)
    return {.text = fmt::format("zero:u8:{}", kDraftSide * kDraftSide * kDraftSide), .is_known = false};
  if (parameter.kind == Parameter::kFloat && parameter.bytes >= 4)
    return {draft_value({&ElementType::named(parameter.bytes == 4 ? "f32" : "f64")})};
  return {.text = fmt::format("struct:pad:{}", parameter.bytes), .is_known = false};
}

// JSON's escapes are among TOML's.
std::string toml_text(const std::string& text) { return trim(json_text(text, -1)); }

}  // namespace

const char* const kDraftPreamble =
    "# Launches for 'assay check --launches', guessed from the kernels' signatures. Correct the sizes and "
    "the\n"
    "# arguments, and remove each 'skip' once its launch is right. docs/launches.md describes the keys.\n";

std::string draft_launch(const std::string& symbol, const KernelInterface& kernel,
                         const std::string& source) {
  const std::string name = readable_name(symbol);
  const std::vector<KernelInterface::Parameter>& parameters = kernel.parameters.value();
  Strings types = parameter_types(name).value_or(Strings{});
  if (types.size() != parameters.size()) types.assign(parameters.size(), "");
  Strings arguments;
  Strings unknown;
  double tolerance = 0;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const auto [text, buffer_type, is_known] = draft_argument(types[index], parameters[index]);
    arguments.push_back(toml_text(text));
    if (!is_known) unknown.push_back(fmt::format("arg{}", index));
    if (buffer_type != nullptr && buffer_type->is_float())
      tolerance = std::max(tolerance, usual_tolerance(*buffer_type));
  }
  const Extent block = kernel.required_block.value_or(std::min(kDraftSide, kernel.most_threads));
  const std::array sizes{block.x, block.y, block.z};
  std::string text =
      fmt::format("\n[[launch]]\nkernel = {}\nfile = {}\ngrid = [1]\nblock = [{}]\n", toml_text(name),
                  toml_text(source), fmt::join(std::span(sizes).first(block.dimensions()), ", "));
  if (kernel.may_have_dynamic_shared) text += fmt::format("shared = {}\n", kDraftSide * kDraftSide);
  text += fmt::format("args = [{}]\n", join(arguments, ", "));
  if (tolerance > 0) text += fmt::format("tolerance = {}\n", tolerance);
  if (!unknown.empty())
    text += fmt::format("skip = \"the draft does not know the type of {}\"\n", join(unknown, ", "));
  return text;
}

}  // namespace assay
