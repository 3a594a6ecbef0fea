// A 64-bit rotate was expanded to two shifts without reducing its amount modulo 64.
// BUG: https://github.com/llvm/llvm-project/issues/40692
// KIND: wrong-code
// AFFECTS: llvm <19, dpcpp <2025
// SIGNATURE: {{sub\.[us]32\s+%amt2, 64, %r\d+;}}
// RUN: %cuda --offload-arch=sm_75 -O2 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

// A 64-bit shift clamps its amount, so the amount must be masked, or a funnel shift must wrap it.
// CHECK: .entry spin(
// CHECK: {{and\.b(16|32|64)[^;]*, 63;|shf\.[lr]\.wrap}}
extern "C" __attribute__((global)) void spin(unsigned long long bits, unsigned long long turns,
                                             unsigned long long *out) {
  *out = __builtin_rotateleft64(bits, turns);
}
