#include "sim/ptx/memory.h"

#include <fmt/format.h>

namespace assay::sim::ptx {
namespace {

Bytes contents_of(const Variable& variable) {
  Bytes bytes = variable.initial;
  bytes.resize(variable.size, 0);
  return bytes;
}

Place locate_in_stack(Thread& thread, Bits address, std::size_t size, ByteMask needed) {
  const Bits index = (address >> kSmallSlotShift) - kFirstLocalSlot;
  if (index >= thread.slots.size()) fail_outside(name_of(Space::kLocal), address);
  const LocalSlot& slot = thread.slots[index];
  return thread.around->machine.locate(*slot.name, thread.stack.at(slot.first_byte, slot.size),
                                       (address & low_bits(kSmallSlotShift)) - slot.alignment, size, needed);
}

}  // namespace

Region& StateSpaces::fill_slot(Bits slot, const Variable& variable) {
  slots_.at(slot) = {variable.space,
                     {variable.name, (slot << kSmallSlotShift) + variable.alignment, contents_of(variable)}};
  return slots_[slot].region;
}

StateSpaces::StateSpaces(const Module& module, Machine& machine)
    : machine_(machine),
      globals_(module.globals.size()),
      slots_(kFirstVariableSlot + module.small_variables.size()) {
  for (const Variable& variable : module.globals)
    machine.global.add(variable.name, variable.alignment, contents_of(variable));
  Bits slot = kFirstVariableSlot;
  for (const Variable& variable : module.small_variables) fill_slot(slot++, variable);
}

Region* StateSpaces::variable(const std::string& name) {
  for (Region& region : machine_.global.regions().subspan(1, globals_)) {
    if (region.name == name) return &region;
  }
  for (SmallSlot& slot : slots_) {
    if (slot.space == Space::kConstant && slot.region.name == name) return &slot.region;
  }
  return nullptr;
}

void StateSpaces::begin_launch(const Function& kernel, const Launch& launch) {
  for (std::size_t index = 0; index < kernel.kernel_parameters.size(); ++index) {
    const std::string& bytes = launch.arguments[index].bytes;
    fill_slot(kFirstParameterSlot + index, kernel.kernel_parameters[index])
        .bytes.bits.assign(bytes.begin(), bytes.end());
  }
  fill_slot(kDynamicSharedSlot,
            {"dynamic shared memory", Space::kShared, launch.shared_bytes, kDynamicSharedAlignment});
}

Place StateSpaces::locate_in_slot(Space space, Bits address, std::size_t size, ByteMask needed) {
  if (space == Space::kGlobal) return machine_.locate_global(address, size, needed);
  Region* region = small_region_at(space, address);
  if (region == nullptr) fail_outside(name_of(space), address);
  return space == Space::kShared ? machine_.locate_shared(*region, address, size, needed)
                                 : machine_.locate(*region, address, size, needed);
}

Place StateSpaces::locate(Thread& thread, const Instruction& instruction, const Operand& address,
                          std::size_t size, ByteMask needed, bool writes) {
  Bits at = thread.decide(address, "the address");
  if (address.kind == Operand::kRegister) at = (at + address.bits) & low_bits(address.width);
  Space space = instruction.space;
  if (space == Space::kGeneric) {
    if (at >= window_of(Space::kGeneric)) fail_outside(name_of(space), at);
    space = static_cast<Space>(at >> kWindowShift);
    at -= window_of(space);
  }
  // A function's parameters are in its frame.
  if (space == Space::kParameter && at >> kSmallSlotShift >= kFirstLocalSlot) space = Space::kLocal;
  const Place place = space == Space::kLocal ? locate_in_stack(thread, at, size, needed)
                                             : locate_in_slot(space, at, size, needed);
  if ((at & (size - 1)) != 0)
    throw Fault{fmt::format("misaligned: {} bytes at {} address {:#x}", size, name_of(space), at)};
  if (writes && (space == Space::kConstant || space == Space::kParameter))
    throw Fault{fmt::format("the {} space is read-only", name_of(space))};
  return place;
}

}  // namespace assay::sim::ptx
