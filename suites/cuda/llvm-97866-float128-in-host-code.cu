// The device compilation refused __float128 even in host code, where libstdc++'s headers use it.
// BUG: https://github.com/llvm/llvm-project/issues/97866
// KIND: rejects-valid
// AFFECTS: llvm <19
// SIGNATURE: __float128 is not supported on this target
// BREAKS: kernels/\w+/cuda-sdk-sm_90-O2 on llvm >=17 <19
// RUN: %cuda --offload-arch=sm_75 -std=gnu++17 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

__float128 host_half(__float128 x) { return x / 2; }

// CHECK: .entry unrelated(
extern "C" __attribute__((global)) void unrelated() {}
