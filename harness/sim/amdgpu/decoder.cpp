#include "sim/amdgpu/decoder.h"

#include <cstring>

#include "sim/amdgpu/memory.h"

namespace assay::sim::amdgpu {
namespace {

// Takes "NAME(" and ")" off the word, if they are around it.
bool unwrap(std::string& word, std::string_view opening, char closing = ')') {
  if (word.size() <= opening.size() || !word.starts_with(opening) || !word.ends_with(closing)) return false;
  word = word.substr(opening.size(), word.size() - opening.size() - 1);
  return true;
}

struct NamedRegister {
  std::string_view name;
  int index, words;
};

constexpr NamedRegister kNamedRegisters[]{
    {"vcc", kVcc, 2},
    {"vcc_lo", kVcc, 1},
    {"vcc_hi", kVcc + 1, 1},
    {"m0", kM0, 1},
    {"exec", kExec, 2},
    {"exec_lo", kExec, 1},
    {"exec_hi", kExec + 1, 1},
    {"src_scc", kScc, 1},
    {"flat_scratch", kFlatScratch, 2},
    {"flat_scratch_lo", kFlatScratch, 1},
    {"flat_scratch_hi", kFlatScratch + 1, 1},
};

}  // namespace

Instruction decode_line(const Line& line, const Processor& processor, int lanes) {
  Instruction instruction{line};
  const std::size_t join = line.text.find(" :: ");
  Decoder decoder(line.text.substr(0, join), processor, lanes, instruction);
  instruction.is_vector = !decoder.mnemonic().starts_with("s_");
  if (join != std::string_view::npos) {
    Decoder second(line.text.substr(join + std::strlen(" :: ")), processor, lanes, instruction);
    instruction.execute = decode_dual(decoder, second);
    second.finish();
  }
  for (const auto family : {decode_control, decode_cross_lane, decode_access, decode_scalar, decode_vector}) {
    if (!instruction.execute) instruction.execute = family(decoder);
  }
  if (decoder.mnemonic() == ".long")
    throw Unsupported{fmt::format("{:#010x}, which llvm-objdump cannot decode", line.first_word)};
  if (!instruction.execute) throw Unsupported{decoder.mnemonic()};
  decoder.finish();
  return instruction;
}

Decoder::Decoder(std::string_view text, const Processor& processor, int lanes, Instruction& instruction)
    : statement_(Statement::parse(text)), processor_(processor), lanes_(lanes), instruction_(instruction) {
  // llvm-objdump takes the constant of these for an operand's code, and so prints 0xF4 as the bits of 2.0.
  const bool has_factor = mentions(mnemonic(), "fmamk") || mentions(mnemonic(), "madmk");
  const bool has_addend = mentions(mnemonic(), "fmaak") || mentions(mnemonic(), "madak");
  if (has_factor || has_addend)
    statement_.operands.at(has_factor ? 2 : 3) = fmt::format("{:#x}", instruction.line.last_word);
}

void Decoder::refuse(const std::string& what) const {
  throw Unsupported{fmt::format("{} with {}", mnemonic(), what)};
}

void Decoder::finish() const {
  if (operands_left() > 0) refuse("the operand " + statement_.operands[taken_]);
  if (!statement_.modifiers.empty()) refuse("the modifier " + statement_.modifiers.begin()->first);
}

std::string Decoder::take_word() {
  if (operands_left() == 0) refuse("so few operands");
  return statement_.operands[taken_++];
}

std::int64_t Decoder::take_integer() {
  const std::string word = take_word();
  const auto value = parse_integer(word);
  if (!value) refuse("the operand " + word);
  return *value;
}

bool Decoder::skip(std::string_view word) {
  const bool is_next = operands_left() > 0 && statement_.operands[taken_] == word;
  taken_ += int{is_next};
  return is_next;
}

bool Decoder::parse_register(const std::string& word, Operand& operand) {
  const auto named = std::ranges::find(kNamedRegisters, word, &NamedRegister::name);
  if (named != std::end(kNamedRegisters)) {
    operand = special(static_cast<ScalarRegister>(named->index), named->words);
    return true;
  }
  const std::size_t start = word.find_first_of("[0123456789");
  const std::string file = word.substr(0, start);
  if (start == std::string::npos || !is_one_of(file, {"s", "v", "a", "ttmp"})) return false;
  std::string range = word.substr(start);
  unwrap(range, "[", ']');
  const auto first = parse_number<std::uint8_t>(range.substr(0, range.find(':')));
  const auto last = parse_number<std::uint8_t>(range.substr(range.find(':') + 1));
  if (!first || !last || *last < *first) return false;
  operand.kind = file == "v" || file == "a" ? Operand::kVector : Operand::kScalar;
  operand.index = *first + (file == "a" ? kFirstAccumulator : file == "ttmp" ? kTtmp0 : 0);
  operand.words = *last - *first + 1;
  Instruction::RegisterCounts& used = instruction_.registers;
  int& count = file == "v" ? used.vector : file == "a" ? used.accumulator : used.scalar;
  if (file != "ttmp") count = std::max(count, *last + 1);
  return true;
}

// LLVM prints a literal in hexadecimal, and an inline constant as an integer or a decimal fraction.
Bits Decoder::parse_constant(const std::string& word, Type type, bool is_literal) const {
  static const std::map<std::string, Bits> named{{"null", 0},
                                                 {"src_shared_base", kSharedAperture},
                                                 {"src_shared_limit", kSharedAperture + UINT32_MAX},
                                                 {"src_private_base", kPrivateAperture},
                                                 {"src_private_limit", kPrivateAperture + UINT32_MAX}};
  if (named.contains(word)) return named.at(word);
  if (const auto integer = parse_integer(word)) {
    const auto bits = static_cast<Bits>(*integer);
    if (!is_literal && !word.starts_with("0x")) return bits;
    // A literal has 32 bits, which in a double are the high ones.
    if (type == kF64) return bits <= UINT32_MAX ? bits << 32 : bits;
    return type.is_signed() ? sign_extend(bits, 32) : bits & UINT32_MAX;
  }
  const auto real = parse_number<double>(word);
  if (!real || !mentions(word, ".")) refuse("the operand " + word);
  constexpr Bits kReciprocalOfTwoPi = 0x3FC45F306DC9C882;  // The hardware's is not the nearest.
  if (type.width == 64) return word.starts_with("0.159") ? kReciprocalOfTwoPi : encode(*real, kF64);
  return encode(*real, type.is_float() ? type : kF32);
}

Operand Decoder::parse(std::string word, Type type, int words) {
  const std::string given = word;
  const bool is_negated = unwrap(word, "neg(") || (word.size() > 1 && word[0] == '-' &&
                                                   std::isdigit(word[1]) == 0 && !word.erase(0, 1).empty());
  const bool is_absolute = unwrap(word, "|", '|') || unwrap(word, "abs(");
  const bool extends_sign = unwrap(word, "sext(");
  const bool is_literal = unwrap(word, "lit(");
  const bool is_high = word.ends_with(".h");
  if (is_high || word.ends_with(".l")) word.resize(word.size() - 2);

  Operand operand;
  if (!parse_register(word, operand)) {
    operand.constant = parse_constant(word, type, is_literal);
    operand.words = words;
  }
  if (words != 0 && operand.words != words) refuse("the operand " + given);
  operand.type = type;
  operand.width = type.width == 16 ? 16 : 32 * std::min<int>(operand.words, 2);
  operand.shift = is_high ? 16 : 0;
  operand.is_negated = is_negated;
  operand.is_absolute = is_absolute;
  operand.extends_sign = extends_sign;
  return operand;
}

Operand Decoder::take(Type type) { return parse(take_word(), type, type.total_width() > 32 ? 2 : 1); }

Operand Decoder::take_registers(int words) { return parse(take_word(), words == 1 ? kU32 : kU64, words); }

// The text may be for the other size of wave, since the encoding is the same.
Operand Decoder::take_mask() {
  const Operand first = parse(take_word(), lanes_ == 32 ? kU32 : kU64, 0);
  Operand mask = special(static_cast<ScalarRegister>(first.index), lanes_ / 32);
  if (first.kind == Operand::kVector) refuse("a vector register for a mask");
  mask.kind = first.kind;
  mask.constant = first.constant;
  return mask;
}

Operand Decoder::special(ScalarRegister index, int words) {
  return {.kind = Operand::kScalar,
          .index = index,
          .words = static_cast<std::uint8_t>(words),
          .type = words == 1 ? kU32 : kU64,
          .width = static_cast<std::uint8_t>(32 * words)};
}

Operand Decoder::reads(const Operand& operand) {
  if (operand.kind != Operand::kConstant) instruction_.reads.push_back(Scoreboard::Span::of(operand));
  return operand;
}

Operand Decoder::writes(const Operand& operand) {
  if (operand.kind != Operand::kConstant) instruction_.writes.push_back(Scoreboard::Span::of(operand));
  return operand;
}

std::optional<std::string> Decoder::take_modifier(const std::string& name) {
  auto found = statement_.modifiers.extract(name);
  return found ? std::optional(found.mapped()) : std::nullopt;
}

std::int64_t Decoder::take_number(const std::string& name, std::int64_t otherwise) {
  const auto text = take_modifier(name);
  const auto value = text ? parse_integer(*text) : otherwise;
  if (!value) refuse(fmt::format("the modifier {}:{}", name, *text));
  return *value;
}

std::vector<int> Decoder::take_list(const std::string& name) {
  std::string text = take_modifier(name).value_or("");
  unwrap(text, "[", ']');
  std::vector<int> values;
  for (const std::string& word : split(text, ',')) {
    if (!parse_number<int>(word)) refuse(fmt::format("the modifier {}:{}", name, text));
    values.push_back(*parse_number<int>(word));
  }
  return values;
}

}  // namespace assay::sim::amdgpu
