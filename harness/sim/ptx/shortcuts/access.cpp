// Plain loads and stores of up to four elements that are aligned, and lie wholly within their object.

#include "sim/ptx/memory.h"
#include "sim/ptx/steps.h"

namespace assay::sim::ptx {
namespace {

// The places of a step's constants and registers. Its other registers are the elements.
constexpr std::size_t kOffset = 0, kAddressMask = 1, kStoredConstant = 2;
constexpr std::size_t kAddress = 4;

template <typename T, std::size_t kElements, bool kLoads>
struct Transfer {
  static constexpr std::size_t kBytes = sizeof(T) * kElements;

  // Says whether a store changed anything, if that is asked.
  template <bool kCompares = false>
  [[gnu::always_inline]] static bool move(Value* registers, const Step& step, Bytes& bytes,
                                          std::size_t offset) {
    std::uint8_t* bits = bytes.bits.data() + offset;
    std::uint8_t* poison = bytes.poison.data() + offset;
    bool has_changed = false;
#pragma GCC unroll 4
    for (std::size_t element = 0; element < kElements; ++element, bits += sizeof(T), poison += sizeof(T)) {
      Value& in_register = registers[step.registers[element]];
      T old_bits = 0;
      T old_poison = 0;
      if constexpr (kLoads || kCompares) {
        std::memcpy(&old_bits, bits, sizeof(T));
        std::memcpy(&old_poison, poison, sizeof(T));
      }
      if constexpr (kLoads) {
        in_register = {static_cast<Bits>(old_bits), static_cast<Bits>(old_poison)};
      } else {
        const auto new_bits = static_cast<T>(in_register.bits | step.constants[kStoredConstant]);
        const auto new_poison = static_cast<T>(in_register.poison);
        std::memcpy(bits, &new_bits, sizeof(T));
        std::memcpy(poison, &new_poison, sizeof(T));
        has_changed |= kCompares && (new_bits != old_bits || new_poison != old_poison);
      }
    }
    return has_changed;
  }

  static bool fits(Bits offset, std::size_t size) { return offset < size && kBytes <= size - offset; }

  static bool stores_poison(const Thread& thread, const Step& step) {
    Bits poison = 0;
    for (std::size_t element = 0; element < kElements && !kLoads; ++element)
      poison |= thread.registers[step.registers[element]].poison;
    return static_cast<T>(poison) != 0;
  }

  // Of a variable that is named, whose bounds were checked when the step was made.
  static Allowance in_frame(Thread& thread, const Step& step, Allowance left) {
    move(thread.registers, step, thread.stack, thread.frame.first_byte + step.constants[kOffset]);
    return go_on(thread, &step + 1, left);
  }

  [[gnu::noinline]] static Allowance in_region(Thread& thread, const Step& step, Allowance left, Space space,
                                               Bits address) {
    Machine& machine = thread.around->machine;
    Region* region = space == Space::kGlobal ? machine.global.find(address)
                                             : thread.around->spaces.small_region_at(space, address);
    if (region == nullptr || space >= Space::kGeneric || !fits(address - region->start, region->bytes.size()))
      return take_in_full(thread, step, left);
    const std::size_t offset = address - region->start;
    if (space == Space::kShared) {
      if (machine.is_retrial || region->last_user != machine.blocks_begun)
        return take_in_full(thread, step, left);
      ++machine.counts.shared_accesses;
      thread.current = step.instruction;
      const bool has_changed = move<true>(thread.registers, step, region->bytes, offset);
      const std::span history(&region->history[offset], kBytes);
      kLoads ? machine.races.read(history, thread.access())
             : machine.races.write(history, thread.access(), has_changed);
      return go_on(thread, &step + 1, left);
    }
    if (!kLoads && (space != Space::kGlobal || stores_poison(thread, step)))
      return take_in_full(thread, step, left);
    if (space == Space::kGlobal) ++machine.counts.global_accesses;
    move(thread.registers, step, region->bytes, offset);
    return go_on(thread, &step + 1, left);
  }

  template <bool kIsGeneric>
  static Allowance by_address(Thread& thread, const Step& step, Allowance left) {
    const Value& base = thread.registers[step.registers[kAddress]];
    const Bits given = (base.bits + step.constants[kOffset]) & step.constants[kAddressMask];
    if (((base.poison & step.constants[kAddressMask]) | (given & (kBytes - 1))) != 0) [[unlikely]]
      return take_in_full(thread, step, left);
    const Space space = kIsGeneric ? static_cast<Space>(given >> kWindowShift) : step.space;
    const Bits address = kIsGeneric ? given & low_bits(kWindowShift) : given;
    if (space != Space::kLocal) return in_region(thread, step, left, space, address);
    const Bits index = (address >> kSmallSlotShift) - kFirstLocalSlot;
    if (index >= thread.slots.size()) [[unlikely]]
      return take_in_full(thread, step, left);
    const LocalSlot& slot = thread.slots[index];
    const Bits offset = (address & low_bits(kSmallSlotShift)) - slot.alignment;
    if (!fits(offset, slot.size)) [[unlikely]]
      return take_in_full(thread, step, left);
    move(thread.registers, step, thread.stack, slot.first_byte + offset);
    return go_on(thread, &step + 1, left);
  }
};

struct Ways {
  decltype(Step::take) in_frame, in_one_space, generic;
};

template <typename T, std::size_t kElements>
Ways ways_of(bool loads) {
  using Load = Transfer<T, kElements, true>;
  using Store = Transfer<std::make_unsigned_t<T>, kElements, false>;
  return loads ? Ways{Load::in_frame, Load::template by_address<false>, Load::template by_address<true>}
               : Ways{Store::in_frame, Store::template by_address<false>, Store::template by_address<true>};
}

std::optional<Ways> ways_for(Type type, std::size_t elements, bool loads) {
  const bool extends_sign = type.is_signed() && type.width < 64;
  if (elements == 1 && extends_sign) {
    return type.width == 8    ? ways_of<std::int8_t, 1>(loads)
           : type.width == 16 ? ways_of<std::int16_t, 1>(loads)
                              : ways_of<std::int32_t, 1>(loads);
  }
  if (elements == 1 && type.width < 32)
    return type.width == 8 ? ways_of<std::uint8_t, 1>(loads) : ways_of<std::uint16_t, 1>(loads);
  if (extends_sign || type.width < 32) return std::nullopt;
  if (elements == 1) return type.width == 32 ? ways_of<std::uint32_t, 1>(loads) : ways_of<Bits, 1>(loads);
  if (elements == 2) return type.width == 32 ? ways_of<std::uint32_t, 2>(loads) : ways_of<Bits, 2>(loads);
  return elements == 4 && type.width == 32 ? std::optional(ways_of<std::uint32_t, 4>(loads)) : std::nullopt;
}

}  // namespace

void shorten_access(const Function& function, Step& step) {
  const Instruction& instruction = *step.instruction;
  const bool loads = instruction.text.starts_with("ld");
  const Operand& address = loads ? instruction.operands.back() : instruction.operands.front();
  const auto elements =
      std::span(instruction.operands).subspan(loads ? 0 : 1, instruction.operands.size() - 1);
  const std::optional<Ways> ways = ways_for(instruction.type, elements.size(), loads);
  if (!ways || instruction.access.is_strong || instruction.used_bytes != kEveryByte || address.is_negated)
    return;
  for (std::size_t index = 0; index < elements.size(); ++index) {
    if (!as_register_and_constant(function, elements[index], step.registers[index],
                                  step.constants[kStoredConstant]) ||
        (elements.size() > 1 && elements[index].kind != Operand::kRegister))
      return;
  }
  if (address.kind == Operand::kFrameVariable) {
    const Variable& variable = function.frame[address.index];
    const std::size_t bytes = instruction.type.bytes() * elements.size();
    const Bits offset = address.bits - variable.alignment;
    const bool is_own_space = instruction.space == Space::kLocal || instruction.space == Space::kParameter;
    step.constants[kOffset] = variable.frame_offset + offset;
    if (is_own_space && offset < variable.size && bytes <= variable.size - offset &&
        address.bits % bytes == 0)
      step.take = ways->in_frame;
    return;
  }
  as_register_and_constant(function, address, step.registers[kAddress], step.constants[kOffset]);
  step.constants[kAddressMask] = address.kind == Operand::kRegister ? address.register_mask() : ~Bits{0};
  step.space = instruction.space;
  step.take = instruction.space == Space::kGeneric ? ways->generic : ways->in_one_space;
}

}  // namespace assay::sim::ptx
