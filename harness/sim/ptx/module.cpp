// What stands outside the bodies of functions.

#include <fmt/format.h>

#include "sim/ptx/body.h"

namespace assay::sim::ptx {
namespace {

class ModuleParser {
 public:
  explicit ModuleParser(std::string_view text) : lexer_(text) {
    // Cooperative groups keep their scratch space in the shared memory that the system reserves for each
    // block.
    constexpr std::string_view kReserved = "%reserved_smem_offset_1";
    if (text.find(kReserved) != std::string_view::npos)
      symbols_[kReserved] = add_variable({"the reserved shared memory", Space::kShared, 1024, 16}, module_);
  }

  Module parse() {
    while (!lexer_.peek().empty()) read_directive();
    for (const auto& [alias, target] : aliases_) module_.functions[alias] = module_.functions[target];
    return std::move(module_);
  }

 private:
  void read_directive() {
    if (lexer_.peek() == ".file") return lexer_.skip_line();
    if (!lexer_.is_at_directive()) lexer_.fail("a directive");
    const bool is_external = lexer_.accept(".extern");
    const std::string_view word = lexer_.next();
    if (word == ".version" || word == ".target") {
      do {
        lexer_.next();
      } while (lexer_.accept(","));
    } else if (word == ".address_size") {
      has_wide_addresses_ = lexer_.count() == 64;
    } else if (word == ".section" || word == ".pragma") {
      lexer_.skip_past(word == ".section" ? "}" : ";");
    } else if (word == ".alias") {
      read_alias();
    } else if (word == ".entry" || word == ".func") {
      read_function(word == ".entry");
    } else if (const auto space = space_named(word)) {
      read_variables(*space, is_external);
    } else if (word != ".visible" && word != ".weak" && word != ".common") {
      throw Unsupported{fmt::format("line {}: the directive {}", lexer_.line(), word)};
    }
  }

  void read_alias() {
    const std::string_view alias = lexer_.next();
    lexer_.expect(",");
    aliases_.emplace_back(index_of(alias), index_of(lexer_.next()));
    lexer_.expect(";");
  }

  void read_variables(Space space, bool is_external) {
    const Qualifiers qualifiers = Qualifiers::read(lexer_);
    if (is_external && space == Space::kShared && qualifiers.type) return read_dynamic_shared(qualifiers);
    // Another module's, or a texture: whatever names it is unsupported.
    if (is_external || !qualifiers.type) return lexer_.skip_past(";");
    if (space == Space::kLocal || space == Space::kParameter)
      throw Unsupported{"a local variable outside a function"};
    do {
      const std::string_view name = lexer_.next();
      symbols_[name] = add_variable(read_variable(lexer_, name, space, qualifiers, symbols_), module_);
    } while (lexer_.accept(","));
    lexer_.expect(";");
  }

  // An array with a size is another module's instead.
  void read_dynamic_shared(const Qualifiers& qualifiers) {
    do {
      const std::string_view name = lexer_.next();
      const Variable array = read_variable(lexer_, name, Space::kShared, qualifiers, symbols_);
      if (array.size > 0 || array.alignment > kDynamicSharedAlignment) continue;
      symbols_[name] = {.kind = Operand::kConstant,
                        .width = array.element_bytes,
                        .space = Space::kShared,
                        .bits = (kDynamicSharedSlot << kSmallSlotShift) + kDynamicSharedAlignment};
    } while (lexer_.accept(","));
    lexer_.expect(";");
  }

  std::size_t index_of(std::string_view function) {
    const auto [entry, is_new] = symbols_.emplace(
        function,
        Operand{.kind = Operand::kConstant, .bits = kFirstFunctionAddress + module_.functions.size()});
    if (is_new) module_.functions.push_back({std::string(function)});
    if (entry->second.space != Space::kGeneric) lexer_.fail("a name that is not a variable's before it");
    return entry->second.bits - kFirstFunctionAddress;
  }

  void read_function(bool is_kernel) {
    if (!has_wide_addresses_) throw Unsupported{"32-bit addresses"};
    Function function{.is_kernel = is_kernel};
    BodyParser body(lexer_, symbols_, module_, function);
    if (lexer_.accept(".attribute")) skip_attribute(lexer_);
    if (lexer_.peek() == "(") function.results = body.read_parameters();
    const std::string_view name = lexer_.next();
    function.name = name;
    const std::size_t index = index_of(name);
    if (lexer_.peek() == "(") function.parameters = body.read_parameters();
    while (lexer_.peek() != "{" && lexer_.peek() != ";") {
      const std::string_view word = lexer_.next();
      if (word == ".maxntid") function.largest_block = read_extent(lexer_);
      if (word == ".reqntid") function.required_block = read_extent(lexer_);
      if (word == ".pragma") lexer_.skip_past(";");
    }
    if (lexer_.accept(";")) return;
    body.read_body();
    module_.functions[index] = std::move(function);
  }

  Lexer lexer_;
  Module module_;
  Symbols symbols_;
  std::vector<std::pair<std::size_t, std::size_t>> aliases_;
  bool has_wide_addresses_ = false;
};

}  // namespace

Module parse_module(std::string_view text) { return ModuleParser(text).parse(); }

}  // namespace assay::sim::ptx
