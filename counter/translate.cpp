#include "translate.h"

#include "assembler.h"
#include "decode.h"
#include "routines.h"
#include "system.h"
#include "tally.h"

namespace assay::counter {
namespace {

constexpr std::size_t kLongestBlock = 100;  // So that its length is a signed byte.
constexpr Address kRoomForABlock = 4096;
constexpr auto kRax = Assembler::kRax;
constexpr auto kRcx = Assembler::kRcx;

Assembler code{kTranslations};
Assembler exits{kExits};  // Apart, since most are used once.

Address address_of_routine(void (*routine)()) { return reinterpret_cast<Address>(routine); }

void leave(Assembler& from, std::uint64_t reason, Address target) {
  from.set(offsetof(Thread, reason), reason);
  from.set(offsetof(Thread, target), target);
  from.jump(address_of_routine(assay_enter));
}

Address known_translation(Address original) {
  const std::uint32_t distance = at<std::uint32_t>(kTable)[original];
  return distance == 0 ? 0 : static_cast<std::uint32_t>(distance + address_of_routine(assay_miss));
}

// Another thread may execute a displacement while it is linked, which is safe within one cache line.
std::size_t padding_before_displacement(Address place) { return place % 64 > 60 ? 64 - (place % 64) : 0; }

void go_to(Assembler::Bytes opcode, Address target) {
  for (auto left = padding_before_displacement(code.cursor + opcode.size()); left > 0; --left)
    code.bytes({0x90});
  const Address displacement = code.cursor + opcode.size();
  const Address known = target < kTranslations ? known_translation(target) : 0;
  code.with_word(opcode, (known != 0 ? known : exits.cursor) - (displacement + 4));
  if (known == 0) leave(exits, displacement, target);
}

void count_over_flags(const Block& block) {
  code.with_word({0x48, 0xff, 0x04, 0x25}, address_of(&block.executions));  // incq
  code.subtract(offsetof(Thread, budget), block.instructions);
}

void count_beside_flags(const Block& block) {
  code.store(kRax, offsetof(Thread, saved_rax));
  code.with_word({0x48, 0x8b, 0x04, 0x25}, address_of(&block.executions));  // mov executions, %rax
  code.bytes({0x48, 0x8d, 0x40, 1});                                        // lea 1(%rax), %rax
  code.with_word({0x48, 0x89, 0x04, 0x25}, address_of(&block.executions));
  code.load(kRax, offsetof(Thread, budget));
  code.bytes({0x48, 0x8d, 0x40, static_cast<std::uint8_t>(-block.instructions)});
  code.store(kRax, offsetof(Thread, budget));
  code.load(kRax, offsetof(Thread, saved_rax));
}

void sample_if_overdrawn(Address here) {
  code.with_word({0x0f, 0x88}, exits.cursor - (code.cursor + 6));  // js
  exits.set(offsetof(Thread, translation), code.cursor);
  leave(exits, kSampleIsDue, here);
}

// For an instruction that has just been written, whose last bytes are those of the original.
void aim_at_the_same_data(const Instruction& instruction, Address original) {
  if (!instruction.is_relative) return;
  const Address from_end = instruction.length - instruction.modrm_at - 1;
  const Address end = original + instruction.length;
  std::uint32_t displacement = 0;
  __builtin_memcpy(&displacement, at<void>(end - from_end), sizeof displacement);
  Assembler::set_word(code.cursor - from_end, displacement + end - code.cursor);
}

// Into %rcx.
void load_indirect_target(const Instruction& instruction, Address original) {
  const Address modrm = original + instruction.modrm_at;
  code.store(kRcx, offsetof(Thread, saved_rcx));
  if (instruction.is_thread_local) code.bytes({0x64});
  code.bytes({static_cast<std::uint8_t>(0x48 | (instruction.rex & 3)), 0x8b,
              static_cast<std::uint8_t>((*at<std::uint8_t>(modrm) & 0xc7) | (kRcx << 3))});
  code.copy(modrm + 1, instruction.length - instruction.modrm_at - 1);
  aim_at_the_same_data(instruction, original);
}

void go_to_indirect_target() {
  code.store(kRcx, offsetof(Thread, target));
  code.with_word({0x8b, 0x0c, 0x8d}, kTable);                    // mov kTable(,%rcx,4), %ecx
  code.with_word({0x8d, 0x89}, address_of_routine(assay_miss));  // lea assay_miss(%rcx), %ecx
  code.store(kRcx, offsetof(Thread, translation));
  code.load(kRcx, offsetof(Thread, saved_rcx));
  code.jump_through(offsetof(Thread, translation));
}

void begin_call(Address return_address) {
  code.with_word({0xe8}, 0);
  const Address translated_return = code.cursor;
  go_to({0xe9}, return_address);
  Assembler::set_word(translated_return - 4, code.cursor - translated_return);
  code.store(kRax, offsetof(Thread, saved_rax));
  code.load(kRax, offsetof(Thread, innermost));
  code.bytes({0x48, 0x83, 0xc0, sizeof(Call)});  // add
  code.store(kRax, offsetof(Thread, innermost));
  code.bytes({0x48, 0x89, 0x20});  // mov %rsp, (%rax)
  code.with_word({0xc7, 0x40, offsetof(Call, return_address)}, return_address);
  code.with_word({0xc7, 0x40, offsetof(Call, translated_return)}, translated_return);
  code.with_word({0x48, 0xc7, 0x04, 0x24}, return_address);  // movq $return_address, (%rsp)
  code.load(kRax, offsetof(Thread, saved_rax));
}

void translate_instruction(const Instruction& instruction, Address original) {
  const Address next = original + instruction.length;
  const Address target = next + instruction.distance;
  switch (instruction.flow) {
    case Flow::kCall:
      begin_call(next);
      [[fallthrough]];
    case Flow::kJump:
      return go_to({0xe9}, target);
    case Flow::kBranch:
      return go_to({0x0f, static_cast<std::uint8_t>(0x80 | (instruction.opcode & 15))}, target);
    case Flow::kBranchOnCount:
      // It skips a short jump over the long one.
      code.bytes({instruction.opcode, 2, 0xeb,
                  static_cast<std::uint8_t>(5 + padding_before_displacement(code.cursor + 5))});
      return go_to({0xe9}, target);
    case Flow::kIndirectCall:
    case Flow::kIndirectJump:
      load_indirect_target(instruction, original);
      if (instruction.flow == Flow::kIndirectCall) begin_call(next);
      return go_to_indirect_target();
    case Flow::kReturn:
      return code.jump(address_of_routine(assay_return));
    case Flow::kSystemCall:
      return leave(code, kSystemCall, next);
    default:
      code.copy(original, instruction.length);
      return aim_at_the_same_data(instruction, original);
  }
}

// Counting is cheapest where the flags hold nothing: before they are reset, or else, by the ABI, at a call or
// a return. Samples are taken only at those, since the call stack is the same from one to the next.
void translate_block(Address start) {
  static std::array<Instruction, kLongestBlock> instructions;
  std::size_t count = 0;
  std::size_t counted_at = kLongestBlock;
  Flow ending = Flow::kOnward;
  for (Address here = start; count < kLongestBlock && ending == Flow::kOnward; ++count) {
    const Instruction& instruction = instructions[count] = decode(at<std::uint8_t>(here));
    if ((ending = instruction.flow) == Flow::kUnknown)
      give_up("the program has an instruction that it does not know");
    if (instruction.resets_flags) counted_at = count;
    here += instruction.length;
  }
  const bool changes_frame =
      ending == Flow::kCall || ending == Flow::kIndirectCall || ending == Flow::kReturn;
  if (changes_frame) counted_at = count - 1;
  const Block& block = add_block(start, count);
  if (counted_at == kLongestBlock) count_beside_flags(block);
  Address here = start;
  for (std::size_t index = 0; index < count; here += instructions[index++].length) {
    if (index == counted_at) count_over_flags(block);
    if (index == counted_at && changes_frame) sample_if_overdrawn(here);
    translate_instruction(instructions[index], here);
  }
  if (ending == Flow::kOnward || ending == Flow::kTrap || ending == Flow::kBranch ||
      ending == Flow::kBranchOnCount)
    go_to({0xe9}, here);
}

}  // namespace

void prepare_translation() {
  reserve(kTranslations, kOwnProgram - kTranslations, /*is_executable=*/true);
  reserve(kTable, kTranslations * sizeof(std::uint32_t));
}

Address translation_of(Address original, Address jump) {
  if (original >= kTranslations) give_up("the program executes code that is in none of its files");
  Address translation = known_translation(original);
  if (translation == 0) {
    if (code.cursor + kRoomForABlock > kExits || exits.cursor + kRoomForABlock > kOwnProgram)
      give_up("the program executes more code than it has room for");
    // A jump that was written last gives way to its target.
    if (jump + 4 == code.cursor && *at<std::uint8_t>(jump - 1) == 0xe9 && !has_had_threads()) {
      code.cursor = jump - 1;
      jump = 0;
    }
    translation = code.cursor;
    translate_block(original);
    at<std::uint32_t>(kTable)[original] = translation - address_of_routine(assay_miss);
  }
  if (jump != 0) Assembler::set_word(jump, translation - (jump + 4));
  return translation;
}

}  // namespace assay::counter
