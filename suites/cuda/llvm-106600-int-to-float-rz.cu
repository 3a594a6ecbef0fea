// The built-in that converts an integer toward zero was simplified to sitofp, which rounds to nearest.
// BUG: https://github.com/llvm/llvm-project/pull/106600
// KIND: wrong-code
// AFFECTS: llvm <20, dpcpp <2025
// SIGNATURE: cvt.rn.f32.s32
// RUN: %cuda --offload-arch=sm_75 -O2 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

// CHECK: .entry toward_zero(
// CHECK: cvt.rz.f32.s32
extern "C" __attribute__((global)) void toward_zero(int n, float *out) { *out = __nvvm_i2f_rz(n); }
