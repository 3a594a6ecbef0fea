// Argument lowering took a kernel's by-value parameter for read-only although an atomic updates it,
// then met the atomic while moving its uses to parameter space. (The cause is inferred from the
// report's trace.)
// BUG: https://github.com/EnzymeAD/Enzyme/issues/2634
// KIND: crash
// AFFECTS: llvm >=20, dpcpp >=2025
// SIGNATURE: Segmentation fault
// SIGNATURE-AND: {{Running pass '(Lower pointer arguments[^']*|Infer address spaces)'}}
// SIGNATURE: Unsupported instruction
// SIGNATURE-AND: NVPTXLowerArgs.cpp
// REQUIRES: llvm-13+
// NOTE: LLVM 12 cannot select any atomic on local memory.
// RUN: %cuda --offload-arch=sm_75 -O2 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

// CHECK: .entry bump(
// CHECK: {{st(\.global)?\.[bu]32}}
struct Tally { int hits[4]; };

extern "C" __attribute__((global)) void bump(Tally t, int *out) {
  *out = __atomic_fetch_add(&t.hits[*out], 1, __ATOMIC_RELAXED);
}
