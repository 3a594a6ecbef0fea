#pragma once

#include <map>

#include "sim/core/machine.h"

namespace assay::sim::amdgpu {

// The host's side of the buffer through which ROCm's device libraries ask for printf, and so for assert.
//
// A wave pops a packet from the stack of free ones, fills it, pushes it on the stack of ready ones, and spins
// until it is answered. The host here answers whenever the buffer is next touched.
class Hostcall {
 public:
  static constexpr Bits kAddress = Bits{0x7D} << 40;

  // Before each run of a launch.
  void reset();

  // Throws Fault, or Unsupported for a service other than printf.
  Place locate(Machine& machine, Bits address, std::size_t size, ByteMask needed);

  // What was last printed to standard error, as a failed assertion is before its wave traps.
  const std::string& complaint() const { return complaint_; }

 private:
  void lay_out();
  void answer(Machine& machine, Bits packet);
  Bits take_part_of_message(Machine& machine, Bits slots);
  Bits get(Machine& machine, Bits offset, std::size_t bytes = 8);
  void put(Bits offset, Bits value, std::size_t bytes = 8);

  Region buffer_{"the hostcall buffer", kAddress};  // Empty until a kernel uses it.
  std::map<Bits, std::string> messages_;            // Those that have begun, by their numbers.
  Bits messages_begun_ = 0;
  std::string complaint_;
};

}  // namespace assay::sim::amdgpu
