#include "sim/ptx/body.h"

#include <fmt/format.h>

#include <charconv>
#include <utility>

#include "sim/ptx/expression.h"
#include "sim/ptx/steps.h"
#include "sim/ptx/thread.h"

namespace assay::sim::ptx {
// Each call declares its arguments anew in a scope of its own. Those that are alike share a place.
Operand BodyParser::add_to_frame(Variable variable) {
  const auto [entry, is_new] =
      frame_variables_.emplace(fmt::format("{} {} {} {} {}", variable.name, variable.size, variable.alignment,
                                           variable.element_bytes, scopes_[scope_].depth),
                               Operand{.kind = Operand::kFrameVariable,
                                       .width = variable.element_bytes,
                                       .space = Space::kLocal,
                                       .index = static_cast<std::uint32_t>(function_.frame.size()),
                                       .bits = variable.alignment});
  if (is_new) {
    variable.frame_offset = function_.frame_bytes;
    function_.frame_bytes += whole_words(variable.size);
    function_.frame.push_back(std::move(variable));
  }
  return entry->second;
}

Operand BodyParser::declare(std::string_view directive, const Qualifiers& qualifiers, bool is_parameter) {
  const std::string_view name = lexer_.next();
  Scope& scope = scopes_[scope_];
  if (directive == ".reg") {
    // A register of another kind stays unknown, which makes its users unsupported.
    const bool is_known = qualifiers.type && qualifiers.elements == 1;
    Operand declared{.kind = Operand::kRegister,
                     .width = static_cast<std::uint8_t>(is_known ? qualifiers.type->total_width() : 0)};
    if (lexer_.accept("<")) {
      declared.bits = lexer_.count();
      lexer_.expect(">");
      if (is_known) scope.register_ranges[name] = declared;
    } else if (is_known) {
      declared.index = function_.registers++;
      scope.names[name] = declared;
    }
    return is_known ? declared : Operand{};
  }
  const std::optional<Space> space = space_named(directive);
  if (!space) lexer_.fail("a state space before it");
  Variable variable = read_variable(lexer_, name, *space, qualifiers, outer_);
  if (is_parameter && function_.is_kernel) {
    const Bits slot = kFirstParameterSlot + function_.kernel_parameters.size();
    if (slot == kDynamicSharedSlot)
      throw Unsupported{fmt::format("a kernel with more than {} parameters", slot - 1)};
    const Operand address{.kind = Operand::kConstant,
                          .width = variable.element_bytes,
                          .space = Space::kParameter,
                          .bits = (slot << kSmallSlotShift) + variable.alignment};
    function_.kernel_parameters.push_back(std::move(variable));
    return scope.names[name] = address;
  }
  const bool is_in_frame = space == Space::kLocal || space == Space::kParameter;
  return scope.names[name] =
             is_in_frame ? add_to_frame(std::move(variable)) : add_variable(std::move(variable), module_);
}

std::vector<Operand> BodyParser::read_parameters() {
  std::vector<Operand> parameters;
  lexer_.expect("(");
  while (!lexer_.accept(")")) {
    if (!parameters.empty()) lexer_.expect(",");
    const std::string_view directive = lexer_.next();
    parameters.push_back(declare(directive, Qualifiers::read(lexer_), true));
  }
  return parameters;
}

void BodyParser::read_declaration() {
  if (lexer_.peek() == ".loc") return lexer_.skip_line();
  const std::string_view directive = lexer_.next();
  if (directive == ".pragma") return read_pragma();
  if (directive == ".callprototype" || directive == ".calltargets") return lexer_.skip_past(";");
  const Qualifiers qualifiers = Qualifiers::read(lexer_);
  do {
    declare(directive, qualifiers, false);
  } while (lexer_.accept(","));
  lexer_.expect(";");
}

// Of the pragmas, only one says anything about values.
void BodyParser::read_pragma() {
  while (!lexer_.accept(";")) {
    const std::string_view quoted = lexer_.next();
    Lexer words(quoted.substr(1, quoted.size() - 2));
    if (words.accept("used_bytes_mask")) used_bytes_ = words.count();
  }
}

void BodyParser::read_label(std::string_view name) {
  scopes_[scope_].names[name] = {.kind = Operand::kLabel,
                                 .index = static_cast<std::uint32_t>(statements_.size())};
  if (!lexer_.accept(".branchtargets")) return;
  do {
    branch_tables_[name].push_back(lexer_.next());
  } while (lexer_.accept(","));
  lexer_.expect(";");
}

void BodyParser::read_operand() {
  std::vector<Group>& groups = statements_.back().groups;
  std::vector<Operand>& members = groups.back().members;
  if (is_at_constant(lexer_)) return members.push_back(read_constant(lexer_));
  const bool is_negated = lexer_.accept("!");
  Reference& reference = references_.emplace_back(
      Reference{statements_.size() - 1, groups.size() - 1, members.size(), scope_, lexer_.next()});
  while (lexer_.accept("[")) {
    if (is_at_constant(lexer_) && !reference.element) {
      reference.element = read_constant(lexer_).bits;
      lexer_.expect("]");
    } else {
      statements_.back().obstacle = "an index that is not one constant";
      lexer_.skip_past("]");
    }
  }
  members.push_back({.is_negated = is_negated, .bits = read_offset(lexer_)});
}

void BodyParser::read_group() {
  const bool has_lists = statements_.back().opcode.starts_with("call");
  Group& group = statements_.back().groups.emplace_back();
  group.form = lexer_.accept("{")                ? Group::kVector
               : lexer_.accept("[")              ? Group::kAddress
               : has_lists && lexer_.accept("(") ? Group::kList
                                                 : Group::kPlain;
  if (group.form == Group::kPlain) {
    do {
      read_operand();
    } while (lexer_.accept("|"));
    return;
  }
  const char* end = group.form == Group::kVector ? "}" : group.form == Group::kAddress ? "]" : ")";
  while (!lexer_.accept(end)) {
    if (!group.members.empty()) lexer_.expect(",");
    read_operand();
  }
  if (group.form == Group::kAddress) lexer_.accept(".unified");
}

void BodyParser::read_statement(std::string_view first, int line) {
  Statement& statement = statements_.emplace_back(Statement{
      .line = line, .is_guarded = first == "@", .used_bytes = std::exchange(used_bytes_, kEveryByte)});
  if (statement.is_guarded) read_group();
  statement.opcode = statement.is_guarded ? lexer_.next() : first;
  while (lexer_.is_at_directive()) statement.opcode += lexer_.next();
  if (lexer_.accept(";")) return;
  // A texture's operands have a syntax of their own.
  if (!is_implemented(statement.opcode)) return lexer_.skip_past(";");
  do {
    read_group();
  } while (lexer_.accept(","));
  lexer_.expect(";");
}

std::optional<Operand> BodyParser::look_up(std::string_view name, std::size_t scope) {
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  for (;; scope = scopes_[scope].parent) {
    Scope& here = scopes_[scope];
    if (const auto found = here.names.find(name); found != here.names.end()) return found->second;
    const auto range = here.register_ranges.find(name.substr(0, digits));
    Bits number = ~Bits{0};
    std::from_chars(name.begin() + digits, name.end(), number);
    if (range != here.register_ranges.end() && number < range->second.bits)
      return here.names[name] = {
                 .kind = Operand::kRegister, .width = range->second.width, .index = function_.registers++};
    if (scope == 0) break;
  }
  if (name == "_") return Operand{};
  const auto found = outer_.find(name);
  return found != outer_.end() ? found->second : special_register(name);
}

void BodyParser::resolve(const Reference& reference) {
  Statement& statement = statements_[reference.statement];
  std::vector<Operand>& members = statement.groups[reference.group].members;
  const auto table = branch_tables_.find(reference.name);
  const bool is_table = table != branch_tables_.end();
  if (is_table) members.resize(reference.member + table->second.size());
  std::size_t place = reference.member;
  for (const std::string_view name :
       is_table ? std::span<const std::string_view>(table->second) : std::span(&reference.name, 1)) {
    std::optional<Operand> meaning = look_up(name, reference.scope);
    if (!meaning) {
      statement.obstacle = fmt::format("it names {}", name);
      return;
    }
    if (meaning->space != Space::kGeneric) {
      meaning->bits += reference.element.value_or(0) * std::exchange(meaning->width, 0);
    } else if (reference.element) {
      statement.obstacle = fmt::format("an index into {}", name);
    }
    meaning->is_negated = members[place].is_negated;
    meaning->bits += members[place].bits;
    members[place++] = *meaning;
  }
}

void BodyParser::read_body() {
  do {
    if (lexer_.accept("{")) {
      scopes_.push_back({scope_, scopes_[scope_].depth + 1});
      scope_ = scopes_.size() - 1;
    } else if (lexer_.accept("}")) {
      scope_ = scopes_[scope_].parent;
    } else if (lexer_.is_at_directive()) {
      read_declaration();
    } else if (!lexer_.accept(";")) {
      const int line = lexer_.line();
      const std::string_view first = lexer_.next();
      lexer_.accept(":") ? read_label(first) : read_statement(first, line);
    }
  } while (scope_ != 0);
  statements_.push_back({.line = lexer_.line() - 1, .opcode = "ret"});
  for (const Reference& reference : references_) resolve(reference);
  function_.code.reserve(statements_.size());
  for (const Statement& statement : statements_) function_.code.push_back(decode_statement(statement));
  plan_steps(function_);
}

}  // namespace assay::sim::ptx
