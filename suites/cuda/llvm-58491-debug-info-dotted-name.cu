// Dots in a symbol's name were replaced where it was defined, but not where the debug information
// refers to it.
// BUG: https://github.com/llvm/llvm-project/issues/58491
// KIND: invalid-output
// AFFECTS: llvm >=15 <20, dpcpp <2025
// SIGNATURE: Parsing error near '.
// RUN: %cuda --offload-arch=sm_75 -O0 -g -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

// CHECK: .func {{.*}}who_am_i
// CHECK: .section .debug_info
__attribute__((device)) const char *who_am_i() { return __func__; }
