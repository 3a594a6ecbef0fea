#pragma once

#include "sim/ptx/thread.h"

namespace assay::sim::ptx {

// Finds the bytes that an address stands for, in any state space.
class StateSpaces {
 public:
  // The machine's global memory must be empty, since the module's addresses count from its first slot.
  StateSpaces(const Module& module, Machine& machine);

  // Sets the parameters and the size of dynamic shared memory.
  void begin_launch(const Function& kernel, const Launch& launch);

  // Throws Fault unless the bytes are aligned, writable if need be, and within one variable or buffer as
  // far as Machine::locate demands.
  Place locate(Thread& thread, const Instruction& instruction, const Operand& address, std::size_t size,
               ByteMask needed, bool writes);

  // In shared or constant memory, or among a kernel's parameters. Null if there is none.
  Region* small_region_at(Space space, Bits address) {
    const Bits slot = address >> kSmallSlotShift;
    return slot < slots_.size() && slots_[slot].space == space ? &slots_[slot].region : nullptr;
  }

  // A global or constant one. Null if the module has none of this name.
  Region* variable(const std::string& name);

 private:
  struct SmallSlot {
    Space space = Space::kGeneric;  // So for one that holds nothing.
    Region region;
  };

  Region& fill_slot(Bits slot, const Variable& variable);
  Place locate_in_slot(Space space, Bits address, std::size_t size, ByteMask needed);

  Machine& machine_;
  std::size_t globals_;  // They have the first slots.
  std::vector<SmallSlot> slots_;
};

}  // namespace assay::sim::ptx
