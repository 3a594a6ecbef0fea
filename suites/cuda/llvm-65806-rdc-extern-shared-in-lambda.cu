// A lambda's use of an extern shared array counted as a use by the host, so the array's address went
// into a global list of symbols to keep.
// BUG: https://github.com/llvm/llvm-project/issues/65806
// KIND: invalid-output
// AFFECTS: llvm >=15 <18
// SIGNATURE: Variable used as initial value not in .global or .const state space
// RUN: %cuda --offload-arch=sm_75 -O0 -std=c++20 -fgpu-rdc -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -c -arch=sm_75 %t.ptx -o %t.cubin

// CHECK: .extern .shared {{.*}}scratch[]
// CHECK: .entry {{.*}}fill
extern __attribute__((shared)) int scratch[];
__attribute__((global)) void fill(int n) {
  auto put = [](int at) { scratch[at] = at; };
  put(n);
}
