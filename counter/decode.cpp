#include "decode.h"

#include <string_view>

namespace assay::counter {
namespace {

// What follows each opcode, in rows of 16, after appendix A of volume 2 of Intel's manual.
//   .  nothing           m  ModRM                 t  ModRM, and for `test` an immediate
//   b  a byte            B  ModRM and a byte      o  an absolute address
//   z  2 or 4 bytes      Z  ModRM and those       v  2, 4 or 8 bytes
//   d  4 bytes           e  3 bytes               p  it is a prefix
//   x  it is not valid, or is of no use in a program
constexpr std::string_view kPlainForms =
    "mmmmbzxxmmmmbzxx"
    "mmmmbzxxmmmmbzxx"
    "mmmmbzpxmmmmbzpx"
    "mmmmbzpxmmmmbzpx"
    "pppppppppppppppp"
    "................"
    "xxxmppppzZbB...."
    "bbbbbbbbbbbbbbbb"
    "BZxBmmmmmmmmmmmm"
    "..........x....."
    "oooo....bz......"
    "bbbbbbbbvvvvvvvv"
    "BBx.xxBZe.xx.xxx"
    "mmmmxxx.mmmmmmmm"
    "bbbbbbbbddxb...."
    "p.pp..tt......mm";
constexpr std::string_view kFormsAfter0F =
    "mmmmx.xxxxx.xm.B"
    "mmmmmmmmmmmmmmmm"
    "xxxxxxxxmmmmmmmm"
    "....xxxxxxxxxxxx"
    "mmmmmmmmmmmmmmmm"
    "mmmmmmmmmmmmmmmm"
    "mmmmmmmmmmmmmmmm"
    "BBBBmmm.mmmmmmmm"
    "dddddddddddddddd"
    "mmmmmmmmmmmmmmmm"
    "...mBmxx..xmBmmm"
    "mmmmmmmmmmBmmmmm"
    "mmBmBBBm........"
    "mmmmmmmmmmmmmmmm"
    "mmmmmmmmmmmmmmmm"
    "mmmmmmmmmmmmmmmm";

enum Map : std::uint8_t { kPlain, kAfter0F, kAfter0F38, kAfter0F3A };

struct Reading {
  const std::uint8_t* code;
  Instruction instruction;
  bool has_short_operands = false;
  bool has_short_addresses = false;
  bool uses_gs = false;
  bool is_vector = false;
  int map = kPlain;

  std::uint8_t take() { return code[instruction.length++]; }
  // The three bits of the ModRM byte that some opcodes go on in.
  int extension() const { return (code[instruction.modrm_at] >> 3) & 7; }
};

void read_prefixes(Reading& reading) {
  constexpr int kMostPrefixes = 14;
  Instruction& instruction = reading.instruction;
  while (instruction.length < kMostPrefixes && kPlainForms[reading.code[instruction.length]] == 'p') {
    const std::uint8_t prefix = reading.take();
    instruction.rex = (prefix & 0xf0) == 0x40 ? prefix : 0;
    instruction.is_thread_local |= prefix == 0x64;
    reading.uses_gs |= prefix == 0x65;
    reading.has_short_operands |= prefix == 0x66;
    reading.has_short_addresses |= prefix == 0x67;
  }
}

// Gives its form.
char read_opcode(Reading& reading) {
  std::uint8_t opcode = reading.take();
  if (opcode == 0x0f) {
    opcode = reading.take();
    reading.map = opcode == 0x38 ? kAfter0F38 : opcode == 0x3a ? kAfter0F3A : kAfter0F;
    if (reading.map != kAfter0F) opcode = reading.take();
  } else if (opcode == 0xc5 || opcode == 0xc4 || opcode == 0x62) {  // VEX of two bytes, of three, and EVEX.
    const std::uint8_t first = reading.take();
    reading.is_vector = true;
    reading.map = opcode == 0xc5 ? kAfter0F : first & 7;
    reading.instruction.length += opcode == 0xc5 ? 0 : opcode == 0xc4 ? 1 : 2;
    opcode = reading.take();
  }
  reading.instruction.opcode = opcode;
  switch (reading.map) {
    case kPlain:
      return reading.is_vector ? 'x' : kPlainForms[opcode];
    case kAfter0F:
      return kFormsAfter0F[opcode];
    case kAfter0F3A:
      return 'B';
    case kAfter0F38:
    case 5:  // These two are for half precision.
    case 6:
      return 'm';
    default:
      return 'x';
  }
}

void read_modrm(Reading& reading) {
  Instruction& instruction = reading.instruction;
  instruction.modrm_at = instruction.length;
  const std::uint8_t modrm = reading.take();
  const int mode = modrm >> 6;
  if (mode == 3) return;
  const bool has_index = (modrm & 7) == 4;
  const bool lacks_base = ((has_index ? reading.take() : modrm) & 7) == 5 && mode == 0;
  instruction.is_relative = lacks_base && !has_index;
  instruction.length += mode == 1 ? 1 : mode == 2 || lacks_base ? 4 : 0;
}

int size_of_immediate(char form, const Reading& reading) {
  const bool is_wide = (reading.instruction.rex & 8) != 0;
  const int operand = reading.has_short_operands && !is_wide ? 2 : 4;
  switch (form) {
    case 'b':
    case 'B':
      return 1;
    case 'z':
    case 'Z':
      return operand;
    case 'v':
      return is_wide ? 8 : operand;
    case 'd':
      return 4;
    case 'e':
      return 3;
    case 'o':
      return reading.has_short_addresses ? 4 : 8;
    case 't':
      return reading.extension() >= 2 ? 0 : reading.instruction.opcode == 0xf6 ? 1 : operand;
    default:
      return 0;
  }
}

Flow flow_of_plain(const Reading& reading) {
  const std::uint8_t opcode = reading.instruction.opcode;
  if ((opcode & 0xf0) == 0x70) return Flow::kBranch;
  if ((opcode & 0xfc) == 0xe0) return reading.has_short_addresses ? Flow::kUnknown : Flow::kBranchOnCount;
  switch (opcode) {
    case 0xe8:
      return Flow::kCall;
    case 0xe9:
    case 0xeb:
      return Flow::kJump;
    case 0xc3:
      return Flow::kReturn;
    case 0xcc:
    case 0xf4:
      return Flow::kTrap;
    case 0x8f:  // AMD's XOP, and the start of a transaction.
    case 0xc7:
      return reading.extension() == 0 ? Flow::kOnward : Flow::kUnknown;
    case 0xff:
      if (reading.extension() == 3 || reading.extension() == 5) return Flow::kUnknown;
      if (reading.extension() == 2) return Flow::kIndirectCall;
      return reading.extension() == 4 ? Flow::kIndirectJump : Flow::kOnward;
    default:
      return Flow::kOnward;
  }
}

Flow flow_of(const Reading& reading) {
  const std::uint8_t opcode = reading.instruction.opcode;
  if (reading.map == kPlain) return flow_of_plain(reading);
  if (reading.map != kAfter0F || reading.is_vector) return Flow::kOnward;
  if ((opcode & 0xf0) == 0x80) return Flow::kBranch;
  return opcode == 0x05 ? Flow::kSystemCall : opcode == 0x0b ? Flow::kTrap : Flow::kOnward;
}

// add, or, and, sub, xor, cmp and test, but not adc or sbb.
bool resets_flags(const Reading& reading) {
  const auto ignores_carry = [](int operation) { return operation != 2 && operation != 3; };
  const std::uint8_t opcode = reading.instruction.opcode;
  if (reading.map != kPlain) return false;
  if (opcode < 0x40) return ignores_carry(opcode >> 3);
  if ((opcode & 0xfc) == 0x80) return ignores_carry(reading.extension());
  const int pair = opcode & 0xfe;
  return pair == 0x84 || pair == 0xa8 || (pair == 0xf6 && reading.extension() == 0);
}

}  // namespace

Instruction decode(const std::uint8_t* code) {
  Reading reading{code};
  Instruction& instruction = reading.instruction;
  read_prefixes(reading);
  const char form = read_opcode(reading);
  if (form == 'x' || form == 'p' || reading.uses_gs) return {};
  if (form == 'm' || form == 'B' || form == 'Z' || form == 't') read_modrm(reading);
  const std::uint8_t* immediate = code + instruction.length;
  instruction.length += size_of_immediate(form, reading);
  if (form == 'b') instruction.distance = (*immediate ^ 0x80) - 0x80;
  if (form == 'd') __builtin_memcpy(&instruction.distance, immediate, sizeof instruction.distance);
  instruction.flow = flow_of(reading);
  instruction.resets_flags = resets_flags(reading);
  return instruction;
}

}  // namespace assay::counter
