// The intrinsics for scoped atomics had only a signed maximum, and clang used it for unsigned values
// too.
// BUG: https://github.com/llvm/llvm-project/pull/200735
// KIND: wrong-code
// AFFECTS: llvm <23
// SIGNATURE: arg0: 1{{\b}}
// RUN: %cuda --offload-arch=sm_75 -O2 -S %s -o %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
// RUN: %assay exec %t.ptx --device ptx-sim --kernel raise_peak buf:u32:1 u32:4000000000 | FileCheck %s

// CHECK: arg0: 4000000000{{$}}
extern "C" __attribute__((global)) void raise_peak(unsigned *peak, unsigned seen) {
  __nvvm_atom_cta_max_gen_ui(peak, seen);
}
