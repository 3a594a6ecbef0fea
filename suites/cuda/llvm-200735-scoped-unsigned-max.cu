// The intrinsics for scoped atomics had only a signed maximum, and clang used it for unsigned values
// too.
// BUG: https://github.com/llvm/llvm-project/pull/200735
// KIND: wrong-code
// AFFECTS: llvm <23
// SIGNATURE: {{atom\S*\.max\.s32}}
// RUN: %cuda --offload-arch=sm_75 -O2 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

// CHECK: .entry raise_peak(
// CHECK: {{(atom|red)[.a-z]*\.max\.u32|atom[.a-z]*\.cas}}
extern "C" __attribute__((global)) void raise_peak(unsigned *peak, unsigned seen) {
  __nvvm_atom_cta_max_gen_ui(peak, seen);
}
