// Moves, loads, stores, addresses and the stack.

#include <bit>

#include "sim/ptx/decoder.h"
#include "sim/ptx/memory.h"

namespace assay::sim::ptx {
namespace {

void execute_pack(Thread& thread, const Instruction& instruction) {
  const int width = instruction.source_type.width;
  Value packed;
  for (std::size_t part = 0; part + 1 < instruction.operands.size(); ++part) {
    const Value value = thread.read(instruction.operands[1 + part]);
    packed = {packed.bits | value.bits << (part * width), packed.poison | value.poison << (part * width)};
  }
  thread.write(instruction.operands[0], packed);
}

void execute_unpack(Thread& thread, const Instruction& instruction) {
  const int width = instruction.source_type.width;
  const Value packed = thread.read(instruction.operands.back());
  for (std::size_t part = 0; part + 1 < instruction.operands.size(); ++part)
    thread.write(instruction.operands[part],
                 {packed.bits >> (part * width), packed.poison >> (part * width)});
}

void take_parts(Decoder& decoder, bool are_destinations) {
  const Group& parts = decoder.take_group(Group::kVector);
  const std::size_t count = parts.members.size();
  if (count != 1 && count != 2 && count != 4) Decoder::refuse("so many parts");
  decoder->source_type = {Type::kBits, static_cast<std::uint8_t>(decoder->type.width / count)};
  decoder->execute = are_destinations ? execute_unpack : execute_pack;
  for (const Operand& part : parts.members) decoder.add(part, decoder->source_type, are_destinations);
}

void decode_move(Decoder& decoder) {
  const Type type = decoder->type = decoder.take_type("pred b16 b32 b64 u16 u32 u64 s16 s32 s64 f32 f64");
  decoder->execute = [](Thread& thread, const Instruction& self) {
    thread.write(self.operands[0], thread.read(self.operands[1]));
  };
  const bool unpacks = decoder.peek_group().form == Group::kVector;
  unpacks ? take_parts(decoder, true) : decoder.destination(type);
  !unpacks&& decoder.peek_group().form == Group::kVector ? take_parts(decoder, false) : decoder.source(type);
}

// Compilers widen a load up to its alignment, which cannot make it cross a page. So unless the
// instruction says which bytes it uses, it needs only some of them.
void execute_load(Thread& thread, const Instruction& instruction) {
  Machine& machine = thread.around->machine;
  const std::size_t bytes = instruction.type.bytes();
  const std::size_t elements = instruction.operands.size() - 1;
  const ByteMask used = instruction.used_bytes;
  const Place place = thread.around->spaces.locate(thread, instruction, instruction.operands.back(),
                                                   bytes * elements, used == kEveryByte ? 0 : used, false);
  const auto load_from = [&](const Place& source) {
    for (std::size_t element = 0; element < elements; ++element)
      thread.write(instruction.operands[element],
                   extend(source.get(element * bytes, bytes), instruction.type));
  };
  used == kEveryByte&& machine.reads_whole(place, bytes * elements)
      ? load_from(place)
      : load_from(machine.window_on(place, bytes * elements, thread.access(), used).place());
  if (place.sharing != Sharing::kPrivate) machine.note_read(place, thread.access(), used);
}

void execute_store(Thread& thread, const Instruction& instruction) {
  const std::size_t bytes = instruction.type.bytes();
  const std::size_t elements = instruction.operands.size() - 1;
  const Place place = thread.around->spaces.locate(thread, instruction, instruction.operands.front(),
                                                   bytes * elements, instruction.used_bytes, true);
  bool has_changed = false;
  for (std::size_t element = 0; element < elements; ++element) {
    const Operand& value = instruction.operands[1 + element];
    if (value.kind != Operand::kSink)
      has_changed |= place.put((element * bytes) - place.lead, bytes, thread.read(value));
  }
  if (place.sharing != Sharing::kPrivate)
    thread.around->machine.note_write(place, thread.access(), has_changed, instruction.used_bytes);
}

void decode_access(Decoder& decoder, bool is_load) {
  decoder.take_space();
  Access& access = decoder->access;
  access.acquires = is_load && decoder.take("acquire");
  access.releases = !is_load && decoder.take("release");
  access.is_strong = access.acquires || access.releases || decoder.take_any({"volatile", "relaxed"});
  // There is one memory and no cache, so scopes and hints change nothing.
  decoder.take_any({"weak", "cta", "cluster", "gpu", "sys"});
  decoder.take_any({"ca", "cg", "cs", "lu", "cv", "wb", "wt", "mmio"});
  decoder.take("nc");
  const auto vector = decoder.take_any({"v2", "v4", "v8"});
  const Type type = decoder->type = decoder.take_type("b8 b16 b32 b64 u8 u16 u32 u64 s8 s16 s32 s64 f32 f64");
  decoder->execute = is_load ? execute_load : execute_store;
  if (is_load) decoder->used_bytes = decoder.used_bytes();
  if (!is_load) decoder.address();
  const Group& values =
      decoder.take_group(decoder.peek_group().form == Group::kVector ? Group::kVector : Group::kPlain);
  if (values.members.size() != (vector ? 2U << *vector : 1U)) Decoder::refuse("a vector of another length");
  for (std::size_t element = 0; element < values.members.size(); ++element) {
    const bool is_skipped = values.members[element].kind == Operand::kSink;
    if (is_skipped) decoder->used_bytes &= ~(low_bits(type.bytes()) << (element * type.bytes()));
    decoder.add(values.members[element], type, is_load || is_skipped, true);
  }
  if (is_load) decoder.address();
  decoder.take_cache_hints();
}

// An address of another space comes out as one that is in nothing.
void decode_address_conversion(Decoder& decoder) {
  const Compute from_generic = [](auto& self, auto& in) { return in[0] - window_of(self.space); };
  const Compute to_generic = [](auto& self, auto& in) { return in[0] + window_of(self.space); };
  decoder.take_space();
  if (decoder->space == Space::kGeneric) Decoder::refuse();
  decode_plain(decoder, "u64", 1, decoder.take("to") ? from_generic : to_generic);
}

void decode_space_test(Decoder& decoder) {
  decoder.take_space();
  decoder.destination(kPredicate);
  decoder.source(kU64);
  decoder->compute = [](const Instruction& self, const Sources& in) {
    const auto space = static_cast<Space>(in[0] >> kWindowShift);
    // The window of kernel parameters lies within the global one.
    return Bits{space == self.space || (space == Space::kParameter && self.space == Space::kGlobal)};
  };
}

void decode_prefetch(Decoder& decoder) {
  decoder.take_space();
  decoder.take_one({"L1", "L2", "L2::evict_last", "L2::evict_normal"});
  decoder.address();
  decoder->execute = [](Thread&, const Instruction&) {};
}

// A policy is opaque, and only a hint reads it.
void decode_cache_policy(Decoder& decoder) {
  decoder.take_one({"fractional"});
  decoder.destination(decoder.take_type("b64"));
  if (decoder.groups_left() == 1) decoder.source(kF32);
  decoder.take_cache_hints();
  decoder->execute = [](Thread& thread, const Instruction& self) {
    thread.write(self.operands[0], thread.unspecified());
  };
}

void decode_allocation(Decoder& decoder) {
  static constexpr Bits kLeastAlignment = 8;
  decoder->type = decoder.take_type("u32 u64");
  decoder.uniform_operands(1);
  decoder.groups_left() > 0 ? decoder.source(kU32)
                            : decoder.add({.kind = Operand::kConstant, .bits = 1}, kU32, false);
  decoder->execute = [](Thread& thread, const Instruction& self) {
    const Bits size = thread.decide(self.operands[1], "the size");
    const Bits alignment = thread.read(self.operands[2]).bits;
    if (!std::has_single_bit(alignment)) throw Fault{"the alignment is no power of two"};
    if (std::max(size, alignment) > kLargestSmall)
      throw Unsupported{fmt::format("alloca (of more than {} bytes)", kLargestSmall)};
    const Bits address = thread.allocate(size, std::max(alignment, kLeastAlignment));
    if (address > low_bits(self.type.width)) throw Unsupported{"alloca (so many, with 32-bit addresses)"};
    thread.write(self.operands[0], {address});
  };
}

void decode_stack_save(Decoder& decoder) {
  decoder.destination(decoder.take_type("u32 u64"));
  decoder->execute = [](Thread& thread, const Instruction& self) {
    thread.write(self.operands[0], {thread.first_free_slot() << kSmallSlotShift});
  };
}

void decode_stack_restore(Decoder& decoder) {
  decoder.source(decoder.take_type("u32 u64"));
  decoder->execute = [](Thread& thread, const Instruction& self) {
    const Bits pointer = thread.decide(self.operands[0], "the stack pointer");
    const Bits slot = pointer >> kSmallSlotShift;
    const Thread::Frame& frame = thread.frame;
    if (slot << kSmallSlotShift != pointer ||
        slot < kFirstLocalSlot + frame.first_slot + frame.function->frame.size() ||
        slot > thread.first_free_slot())
      throw Fault{"the stack pointer is none that this function saved"};
    thread.free_from(slot);
  };
}

}  // namespace

void add_movement_instructions(InstructionSet& set) {
  set.add("mov", decode_move);
  for (const char* name : {"ld", "ldu"}) set.add(name, decode_access, /*is_load=*/true);
  set.add("st", decode_access, /*is_load=*/false);
  set.add("cvta", decode_address_conversion);
  set.add("isspacep", decode_space_test);
  for (const char* name : {"prefetch", "prefetchu"}) set.add(name, decode_prefetch);
  set.add("createpolicy", decode_cache_policy);
  set.add("alloca", decode_allocation);
  set.add("stacksave", decode_stack_save);
  set.add("stackrestore", decode_stack_restore);
}

}  // namespace assay::sim::ptx
