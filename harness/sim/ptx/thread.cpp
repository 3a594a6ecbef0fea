#include "sim/ptx/thread.h"

#include <fmt/format.h>

#include "base/text.h"

namespace assay::sim::ptx {
namespace {

Extent thread_index(const Thread& thread) { return thread.around->launch.block.point(thread.id); }
Extent block_index(const Thread& thread) {
  return thread.around->launch.grid.point(thread.around->machine.block);
}

Bits cycles(const Thread& thread) { return ++thread.around->machine.cycles; }
Bits low_cycles(const Thread& thread) { return cycles(thread) & low_bits(32); }
Bits high_cycles(const Thread& thread) { return cycles(thread) >> 32; }

struct Special {
  std::string_view name;
  Bits (*read)(const Thread&);
};

constexpr Special kSpecials[]{
    {"%tid.x", [](const Thread& thread) -> Bits { return thread_index(thread).x; }},
    {"%tid.y", [](const Thread& thread) -> Bits { return thread_index(thread).y; }},
    {"%tid.z", [](const Thread& thread) -> Bits { return thread_index(thread).z; }},
    {"%ntid.x", [](const Thread& thread) -> Bits { return thread.around->launch.block.x; }},
    {"%ntid.y", [](const Thread& thread) -> Bits { return thread.around->launch.block.y; }},
    {"%ntid.z", [](const Thread& thread) -> Bits { return thread.around->launch.block.z; }},
    {"%ctaid.x", [](const Thread& thread) -> Bits { return block_index(thread).x; }},
    {"%ctaid.y", [](const Thread& thread) -> Bits { return block_index(thread).y; }},
    {"%ctaid.z", [](const Thread& thread) -> Bits { return block_index(thread).z; }},
    {"%nctaid.x", [](const Thread& thread) -> Bits { return thread.around->launch.grid.x; }},
    {"%nctaid.y", [](const Thread& thread) -> Bits { return thread.around->launch.grid.y; }},
    {"%nctaid.z", [](const Thread& thread) -> Bits { return thread.around->launch.grid.z; }},
    {"%dynamic_smem_size", [](const Thread& thread) -> Bits { return thread.around->launch.shared_bytes; }},
    {"%laneid", [](const Thread& thread) -> Bits { return thread.lane(); }},
    {"%warpid", [](const Thread& thread) -> Bits { return thread.id / kWarpSize; }},
    {"%lanemask_eq", [](const Thread& thread) -> Bits { return 1U << thread.lane(); }},
    {"%lanemask_lt", [](const Thread& thread) -> Bits { return ~(~0U << thread.lane()); }},
    {"%lanemask_le", [](const Thread& thread) -> Bits { return ~(~1U << thread.lane()); }},
    {"%lanemask_gt", [](const Thread& thread) -> Bits { return ~1U << thread.lane(); }},
    {"%lanemask_ge", [](const Thread& thread) -> Bits { return ~0U << thread.lane(); }},
    // One multiprocessor runs every block.
    {"%smid", [](const Thread&) -> Bits { return 0; }},
    {"%nsmid", [](const Thread&) -> Bits { return 1; }},
    {"%nwarpid", [](const Thread&) -> Bits { return 1024 / kWarpSize; }},
    {"%clock", low_cycles},
    {"%clock_hi", high_cycles},
    {"%clock64", cycles},
    {"%globaltimer", cycles},
    {"%globaltimer_lo", low_cycles},
    {"%globaltimer_hi", high_cycles},
};

// %envreg0 and its kin follow those. Only the driver knows what they hold, so they are poison.
constexpr std::string_view kEnvironment = "%envreg";
constexpr std::uint32_t kEnvironmentRegisters = 32;

}  // namespace

std::optional<Operand> special_register(std::string_view name) {
  for (std::uint32_t index = 0; index < std::size(kSpecials); ++index) {
    if (kSpecials[index].name == name) return Operand{.kind = Operand::kSpecial, .index = index};
  }
  const auto number = name.starts_with(kEnvironment)
                          ? parse_number<std::uint32_t>(name.substr(kEnvironment.size()))
                          : std::nullopt;
  if (!number || *number >= kEnvironmentRegisters) return std::nullopt;
  return Operand{.kind = Operand::kSpecial, .index = std::uint32_t{std::size(kSpecials)} + *number};
}

std::uint64_t Thread::run(std::uint64_t most_steps) {
  // It bounds the host's stack, should the compiler make calls of the jumps between steps.
  constexpr std::uint64_t kLargestAllowance = 4096;
  std::uint64_t steps = 0;
  while (steps < most_steps && is_running()) {
    const auto allowance = static_cast<Allowance>(std::min(most_steps - steps, kLargestAllowance));
    steps += allowance - next->take(*this, *next, allowance);
  }
  if (is_running()) current = next->instruction;
  return steps;
}

void Thread::leave_barrier(Value sum_of_votes, std::size_t voters) {
  const BarrierForm::Deed deed = current->form<BarrierForm>().deed;
  const Bits verdict = deed == BarrierForm::kAll ? sum_of_votes.bits == voters : sum_of_votes.bits > 0;
  write(current->operands[0],
        {deed == BarrierForm::kCount ? sum_of_votes.bits : verdict, sum_of_votes.poison});
}

void Thread::start(const Function& kernel) {
  state = State::kRunning;
  carry = {around->machine.unwritten.at(id).bits & 1, 1};
  outer_frames.shrink_to(0);
  slots.shrink_to(0);
  register_stack.shrink_to(0);
  stack_in_use = 0;
  enter(kernel, nullptr);
}

// By whole words, so that a pattern of contents fits the variables.
inline void Thread::grow_stack(std::size_t bytes) {
  constexpr std::size_t kLargestStack = std::size_t{8} << 20;
  const std::size_t first = stack_in_use;
  if (first + (register_stack.size() * sizeof(Value)) + (outer_frames.size() * sizeof(Frame)) +
          (slots.size() * sizeof(LocalSlot)) >
      kLargestStack)
    throw Fault{fmt::format("the stack overflows, {} calls deep", outer_frames.size())};
  stack_in_use += whole_words(bytes);
  if (stack_in_use > stack.size()) stack.resize(stack_in_use, 0xFF);
  forget(first, bytes);
}

void Thread::enter(const Function& function, const Step* call) {
  const auto first_byte = static_cast<std::uint32_t>(stack_in_use);
  const auto first_register = static_cast<std::uint32_t>(register_stack.size());
  const auto first_slot = static_cast<std::uint32_t>(slots.size());
  grow_stack(function.frame_bytes);
  *outer_frames.grow(1) = frame;
  frame = {&function, call, first_register, first_byte, first_slot};
  LocalSlot* slot = slots.grow(function.slots.size());
  for (const LocalSlot& own : function.slots)
    *slot++ = {own.name, first_byte + own.first_byte, own.size, own.alignment};
  const Contents contents = around->machine.unwritten;
  registers = register_stack.grow(function.registers);
  for (const std::uint32_t index : function.read_early)
    registers[index] = contents.at(Bits{first_register + index} << 16 | id);
  registers[function.zero_register] = {};
  next = function.steps.data();
}

Bits Thread::allocate(std::size_t size, std::size_t alignment) {
  static const std::string name = "an allocation on the stack";
  const Bits address = (first_free_slot() << kSmallSlotShift) + alignment;
  const LocalSlot slot{&name, static_cast<std::uint32_t>(stack_in_use), static_cast<std::uint32_t>(size),
                       static_cast<std::uint32_t>(alignment)};
  grow_stack(size);
  *slots.grow(1) = slot;
  return address;
}

void Thread::free_from(Bits slot) {
  if (slot == first_free_slot()) return;
  stack_in_use = slots[slot - kFirstLocalSlot].first_byte;
  slots.shrink_to(slot - kFirstLocalSlot);
}

void Thread::leave() {
  slots.shrink_to(frame.first_slot);
  register_stack.shrink_to(frame.first_register);
  stack_in_use = frame.first_byte;
  next = frame.call + 1;
  frame = outer_frames.back();
  outer_frames.shrink_to(outer_frames.size() - 1);
  registers = &register_stack[frame.first_register];
}

Value Thread::read_rare(const Operand& operand) const {
  if (operand.kind == Operand::kFrameVariable)
    return {((kFirstLocalSlot + frame.first_slot + operand.index) << kSmallSlotShift) + operand.bits};
  if (operand.index < std::size(kSpecials)) return {kSpecials[operand.index].read(*this)};
  return extend(around->machine.unwritten.at(operand.index), kU32);
}

}  // namespace assay::sim::ptx
