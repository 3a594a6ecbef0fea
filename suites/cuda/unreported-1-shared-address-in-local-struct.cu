// A local struct initialised with a shared array's address is copied from a global constant, whose
// initialiser cannot hold such an address. (The cause is inferred from the output.)
// BUG: unreported
// KIND: invalid-output
// AFFECTS: llvm, dpcpp
// SIGNATURE: Variable used as initial value not in .global or .const state space
// RUN: %cuda --offload-arch=sm_75 -O0 -std=c++20 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

// CHECK: .extern .shared {{.*}}scratch[]
// CHECK: .entry {{.*}}fill
__attribute__((global)) void fill(int n) {
  extern __attribute__((shared)) int scratch[];
  struct Window { int *base; int size; } w = {scratch, 32};
  w.base[n] = w.size;
}
