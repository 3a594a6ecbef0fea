#pragma once

#include "sim/amdgpu/wave.h"

namespace assay::sim::amdgpu {

// Does for one program what the loader, the runtime and the dispatcher do on a GPU.
class Executor {
 public:
  // Both must outlast it.
  Executor(const Program& program, Machine& machine, Options options);

  // One group after another. The launch must fit the kernel. Throws Fault or Unsupported.
  void run(const Kernel& kernel, const Launch& launch);

  Place variable(const Program::Variable& variable);

 private:
  Code& code_for(int lanes);

  const Program& program_;
  Machine& machine_;
  Options options_;
  Bits image_, arguments_, packet_, queue_;  // Their addresses.
  std::map<int, Code> code_;                 // By the size of a wave.
  // Each block starts these afresh. They outlast a launch only so that the next need not allocate them.
  Region lds_{"the LDS"};
  std::vector<Wave> waves_;
  Hostcall hostcall_;
};

// Sets a wave's registers as the hardware does when it starts the kernel. `wave.id` is its place in the
// group `machine.block`.
void start_wave(Wave& wave);

}  // namespace assay::sim::amdgpu
