#include "sim/ptx/declaration.h"

#include <fmt/format.h>

#include <bit>

#include "sim/ptx/expression.h"

namespace assay::sim::ptx {
namespace {

constexpr std::size_t kLargestGlobal = std::size_t{1} << 30;
constexpr std::size_t kMostDimensions = 8;

class Initialiser {
 public:
  Initialiser(Lexer& lexer, Type type, const Symbols& symbols, Variable& variable)
      : lexer_(lexer), type_(type), symbols_(symbols), variable_(variable) {}

  // `strides` are the sizes of the rows at each depth of braces; a short row ends in zeros.
  void read(std::span<const std::size_t> strides) {
    if (strides.empty() || !lexer_.accept("{")) return append(element());
    if (lexer_.accept("}")) return;
    do {
      const std::size_t start = variable_.initial.size();
      const bool is_row = lexer_.peek() == "{";
      read(strides.subspan(1));
      if (is_row) variable_.initial.resize(std::max(variable_.initial.size(), start + strides.front()), 0);
    } while (lexer_.accept(","));
    lexer_.expect("}");
  }

 private:
  void append(Value value) {
    Bytes& bytes = variable_.initial;
    bytes.resize(bytes.size() + type_.bytes(), 0);
    bytes.at(bytes.size() - type_.bytes(), type_.bytes()).put(0, type_.bytes(), value);
  }

  Bits address() {
    if (is_at_constant(lexer_)) return read_constant(lexer_).bits;
    const bool is_generic = lexer_.accept("generic");
    if (is_generic) lexer_.expect("(");
    const auto symbol = symbols_.find(lexer_.peek());
    if (symbol == symbols_.end())
      throw Unsupported{
          fmt::format("line {}: the address of {}, which is not defined", lexer_.line(), lexer_.peek())};
    lexer_.next();
    if (is_generic) lexer_.expect(")");
    const bool has_window = is_generic && symbol->second.space != Space::kGeneric;
    return symbol->second.bits + (has_window ? window_of(symbol->second.space) : 0) + read_offset(lexer_);
  }

  Value element() {
    if (!is_at_constant(lexer_)) return {address()};
    const Operand literal = read_constant(lexer_);
    if (lexer_.accept("(")) {  // One byte of an address.
      const Bits masked = address() & literal.bits;
      lexer_.expect(")");
      return {masked >> (std::countr_zero(literal.bits) % 64)};
    }
    const std::optional<Bits> bits = literal_as(literal, type_);
    // No run varies the contents of the constant space, so these bits are a NaN of every size.
    return bits ? Value{*bits} : Value{0xFFF5FFF5FFF5FFF5, ~Bits{0}};
  }

  Lexer& lexer_;
  Type type_;
  const Symbols& symbols_;
  Variable& variable_;
};

}  // namespace

void skip_attribute(Lexer& lexer) {
  lexer.expect("(");
  for (std::size_t depth = 1; depth > 0;) {
    const std::string_view token = lexer.next();
    if (token == "(") ++depth;
    if (token == ")") --depth;
  }
}

Qualifiers Qualifiers::read(Lexer& lexer) {
  Qualifiers found;
  while (lexer.is_at_directive()) {
    const std::string_view word = lexer.next().substr(1);
    if (word == "align") {
      const Bits alignment = lexer.count();
      if (!std::has_single_bit(alignment) || alignment > kLargestSmall) lexer.fail("an alignment before it");
      if (!found.is_pointer) found.alignment = alignment;
    }
    if (word == "attribute") skip_attribute(lexer);
    if (word == "v2" || word == "v4") found.elements = word == "v2" ? 2 : 4;
    found.is_pointer |= word == "ptr";
    if (const auto type = type_named(word)) found.type = type;
    // In memory that is no different from a pair.
    if (word == "b128") {
      found.type = type_named("b64");
      found.elements *= 2;
    }
  }
  return found;
}

Extent read_extent(Lexer& lexer) {
  Extent extent(lexer.count());
  if (lexer.accept(",")) extent.y = lexer.count();
  if (lexer.accept(",")) extent.z = lexer.count();
  return extent;
}

std::optional<Space> space_named(std::string_view directive) {
  constexpr std::array<std::string_view, 5> kDirectives{".global", ".shared", ".local", ".const", ".param"};
  for (std::size_t space = 0; space < kDirectives.size(); ++space) {
    if (directive == kDirectives[space]) return static_cast<Space>(space);
  }
  return std::nullopt;
}

Variable read_variable(Lexer& lexer, std::string_view name, Space space, const Qualifiers& qualifiers,
                       const Symbols& symbols) {
  if (!qualifiers.type || qualifiers.type->bytes() == 0)
    throw Unsupported{fmt::format("line {}: the type of {}", lexer.line(), name)};
  const std::size_t element = qualifiers.type->bytes() * qualifiers.elements;
  const std::size_t largest = space == Space::kGlobal ? kLargestGlobal : kLargestSmall;
  std::vector<std::size_t> dimensions;
  while (dimensions.size() < kMostDimensions && lexer.accept("[")) {
    dimensions.push_back(lexer.peek() == "]" ? 0 : lexer.count());
    lexer.expect("]");
  }
  if (qualifiers.elements > 1) dimensions.push_back(qualifiers.elements);
  Variable variable{std::string(name), space, qualifiers.type->bytes(),
                    qualifiers.alignment > 0 ? qualifiers.alignment : element,
                    static_cast<std::uint8_t>(element)};
  std::vector<std::size_t> strides(dimensions.size());
  for (std::size_t depth = dimensions.size(); depth-- > 0;) {
    strides[depth] = variable.size;
    if (variable.size > 0 && dimensions[depth] > largest / variable.size)
      throw Unsupported{fmt::format("line {}: {} is larger than {} bytes", lexer.line(), name, largest)};
    variable.size *= dimensions[depth];
  }
  if (lexer.accept("=")) Initialiser(lexer, *qualifiers.type, symbols, variable).read(strides);
  if (variable.size == 0) variable.size = variable.initial.size();
  if (variable.initial.size() > variable.size) lexer.fail("no more initialisers than the variable holds");
  return variable;
}

Operand add_variable(Variable variable, Module& module) {
  const bool is_global = variable.space == Space::kGlobal;
  std::vector<Variable>& list = is_global ? module.globals : module.small_variables;
  const Bits slot = (is_global ? 1 : kFirstVariableSlot) + list.size();
  if (!is_global && slot == kFirstLocalSlot)
    throw Unsupported{fmt::format("more than {} shared and constant variables", list.size())};
  const Operand address{
      .kind = Operand::kConstant,
      .width = variable.element_bytes,
      .space = variable.space,
      .bits = (slot << (is_global ? GlobalMemory::kSlotShift : kSmallSlotShift)) + variable.alignment};
  list.push_back(std::move(variable));
  return address;
}

}  // namespace assay::sim::ptx
