#include "sim/ptx/decoder.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "sim/ptx/lexer.h"
#include "sim/ptx/thread.h"

namespace assay::sim::ptx {
namespace {

const auto& instruction_set() {
  static const InstructionSet set = [] {
    InstructionSet all;
    for (const auto add :
         {add_integer_instructions, add_bit_instructions, add_float_instructions, add_comparison_instructions,
          add_conversion_instructions, add_movement_instructions, add_atomic_instructions,
          add_control_instructions, add_collective_instructions, add_video_instructions}) {
      add(all);
    }
    return all;
  }();
  return set.decoders;
}

std::string_view name_in(std::string_view opcode) { return opcode.substr(0, opcode.find('.')); }

void execute_by_lane(Thread& thread, const Instruction& instruction) {
  const auto [sources, poison] = thread.read_sources(instruction);
  if (instruction.type.lanes == 1)
    return thread.write(instruction.operands[0], {instruction.compute(instruction, sources), spread(poison)});
  const Bits mask = low_bits(instruction.type.width);
  Value result;
  for (const int shift : {0, int{instruction.type.width}}) {
    Sources lane = sources;
    for (Bits& source : lane) source = source >> shift & mask;
    result.bits |= (instruction.compute(instruction, lane) & mask) << shift;
    if ((poison >> shift & mask) != 0) result.poison |= mask << shift;
  }
  thread.write(instruction.operands[0], result);
}

}  // namespace

bool is_implemented(std::string_view opcode) {
  return instruction_set().contains(name_in(opcode)) ||
         instruction_set().contains(std::string(name_in(opcode)) + ".f");
}

Instruction decode_statement(const Statement& statement) {
  Instruction instruction{.execute = execute_by_lane,
                          .access = {.site = static_cast<Site>(statement.line)},
                          .text = statement.opcode};
  try {
    if (!statement.obstacle.empty()) Decoder::refuse(statement.obstacle);
    Decoder decoder(statement, instruction);
    const auto& set = instruction_set();
    const std::string name(name_in(statement.opcode));
    auto family = decoder.ends_in_float_type() ? set.find(name + ".f") : set.end();
    if (family == set.end()) family = set.find(name);
    if (family == set.end()) Decoder::refuse();
    family->second(decoder);
    decoder.finish();
  } catch (const Unsupported& why) {
    instruction.text += why.message;
    instruction.is_supported = false;
    instruction.execute = [](Thread&, const Instruction& self) { throw Unsupported{self.text}; };
  }
  return instruction;
}

Decoder::Decoder(const Statement& statement, Instruction& instruction)
    : statement_(statement), instruction_(instruction) {
  for (std::string_view rest = statement.opcode; name_in(rest) != rest;) {
    rest.remove_prefix(name_in(rest).size() + 1);
    modifiers_.push_back(name_in(rest));
  }
  if (!statement.is_guarded) return;
  source(kPredicate);
  instruction.guard = instruction.operands.back();
  instruction.operands.clear();
}

void Decoder::refuse(std::string_view why) {
  throw Unsupported{why.empty() ? "" : fmt::format(" ({})", why)};
}

void Decoder::finish() const {
  if (!modifiers_.empty()) refuse(fmt::format("the modifier .{}", modifiers_.front()));
  if (groups_left() > 0) refuse("so many operands");
}

bool Decoder::take(std::string_view modifier) {
  const auto found = std::ranges::find(modifiers_, modifier);
  if (found == modifiers_.end()) return false;
  modifiers_.erase(found);
  return true;
}

std::optional<std::uint8_t> Decoder::take_any(Names modifiers) {
  for (const std::string_view& modifier : modifiers) {
    if (take(modifier)) return &modifier - modifiers.begin();
  }
  return std::nullopt;
}

std::uint8_t Decoder::take_one(Names modifiers) {
  const auto place = take_any(modifiers);
  if (!place) refuse();
  return *place;
}

void Decoder::take_cache_hints() {
  if (take("L2::cache_hint") && groups_left() == 1) take_group(Group::kPlain);
  std::erase_if(modifiers_, [](std::string_view modifier) {
    return modifier.starts_with("L1::") || modifier.starts_with("L2::");
  });
}

Type Decoder::take_type(std::string_view names) {
  const auto found =
      std::ranges::find_if(modifiers_, [](std::string_view name) { return type_named(name).has_value(); });
  if (found == modifiers_.end() || !mentions(" " + std::string(names) + " ", " " + std::string(*found) + " "))
    refuse();
  const Type type = *type_named(*found);
  modifiers_.erase(found);
  return type;
}

bool Decoder::take_rounding() {
  const auto mode = take_any({"rn", "rz", "rm", "rp"});
  instruction_.float_mode.rounding = static_cast<Rounding>(mode.value_or(0));
  return mode.has_value();
}

void Decoder::take_space() {
  if (const auto space = take_any({"global", "shared", "local", "const", "param"}))
    instruction_.space = static_cast<Space>(*space);
  if (take("shared::cta")) instruction_.space = Space::kShared;
  if (take_any({"param::entry", "param::func"})) instruction_.space = Space::kParameter;
}

bool Decoder::ends_in_float_type() const {
  return !modifiers_.empty() && type_named(modifiers_.back()).value_or(Type{}).is_float();
}

const Group& Decoder::peek_group() const {
  if (groups_left() == 0) refuse("so few operands");
  return statement_.groups[next_group_];
}

const Group& Decoder::take_group(Group::Form form) {
  const Group& group = peek_group();
  if (group.form != form || (group.members.empty() && form != Group::kList)) refuse("this form of operand");
  ++next_group_;
  return group;
}

void Decoder::add(const Operand& operand, Type type, bool is_destination, bool may_be_wider) {
  if (is_destination && instruction_.operands.size() < 32)
    instruction_.destinations |= 1U << instruction_.operands.size();
  Operand& added = instruction_.operands.emplace_back(operand);
  const bool is_register = operand.kind == Operand::kRegister;
  if (is_register &&
      (operand.width < type.total_width() || (operand.width > type.total_width() && !may_be_wider)))
    refuse("a register of this width");
  if ((is_register && operand.bits != 0) || operand.kind == Operand::kLabel ||
      (operand.is_negated && type != kPredicate) ||
      (is_destination ? !is_register && operand.kind != Operand::kSink : operand.kind == Operand::kSink)) {
    refuse("this form of operand");
  }
  if (operand.kind != Operand::kConstant) return;
  const std::optional<Bits> bits = literal_as(operand, type);
  if (!bits) refuse("a literal of another type");
  added.bits = *bits;
}

void Decoder::destination(Type type, bool may_be_wider) {
  const Group& group = take_group(Group::kPlain);
  if (group.members.size() > 1) refuse("two destinations");
  add(group.members.front(), type, true, may_be_wider);
}

void Decoder::source(Type type, bool may_be_wider) {
  const Group& group = take_group(Group::kPlain);
  if (group.members.size() > 1) refuse("this form of operand");
  add(group.members.front(), type, false, may_be_wider);
}

void Decoder::uniform_operands(int count) {
  destination(instruction_.type);
  for (int index = 0; index < count; ++index) source(instruction_.type);
}

void Decoder::destination_pair(Type first, Type second) {
  const Group& group = take_group(Group::kPlain);
  if (group.members.size() > 2) refuse("three destinations");
  add(group.members.front(), first, true);
  add(group.members.size() == 2 ? group.members.back() : Operand{}, second, true);
}

void Decoder::address() {
  // An element of an array, `a[1]`, needs no further brackets.
  const bool is_element =
      peek_group().form == Group::kPlain && peek_group().members.front().space != Space::kGeneric;
  const Group& group = take_group(is_element ? Group::kPlain : Group::kAddress);
  const Operand& base = instruction_.operands.emplace_back(group.members.front());
  if (group.members.size() > 1 || base.kind > Operand::kFrameVariable) refuse("this form of address");
  // A variable's name says which space a generic access goes to.
  if (instruction_.space == Space::kGeneric) instruction_.space = base.space;
}

void decode_plain(Decoder& decoder, std::string_view types, int sources, Compute compute) {
  decoder->type = decoder.take_type(types);
  decoder.uniform_operands(sources);
  decoder->compute = compute;
}

}  // namespace assay::sim::ptx
