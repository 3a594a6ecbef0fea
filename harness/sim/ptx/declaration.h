#pragma once

#include <string>
#include <unordered_map>

#include "sim/ptx/lexer.h"

// Declarations of variables, in a module, a parameter list or a body.
namespace assay::sim::ptx {

using Symbols = std::unordered_map<std::string_view, Operand>;

// The directives before a name: `.align 8 .v2 .u32`.
struct Qualifiers {
  std::optional<Type> type;  // Nothing for one that is not implemented.
  std::size_t alignment = 0;
  std::size_t elements = 1;
  bool is_pointer = false;  // Then any alignment is of what it points to.

  static Qualifiers read(Lexer& lexer);
};

// After `.attribute`. Managed and unified memory are like any other here.
void skip_attribute(Lexer& lexer);

// After .maxntid or .reqntid.
Extent read_extent(Lexer& lexer);

std::optional<Space> space_named(std::string_view directive);

// After the name: its dimensions and its initialiser.
Variable read_variable(Lexer& lexer, std::string_view name, Space space, const Qualifiers& qualifiers,
                       const Symbols& symbols);

// Gives it a slot, and returns its address.
Operand add_variable(Variable variable, Module& module);

}  // namespace assay::sim::ptx
