// The optimiser describes a variable that it removed with DWARF operations that OpenCL.DebugInfo.100
// lacks. DPC++'s translator writes them unasked, with numbers of its own that no other tool can read.
// BUG: unreported
// KIND: invalid-output
// AFFECTS: dpcpp >=2025
// SIGNATURE: Invalid OpenCL.DebugInfo.100 debug operation operand
// BREAKS: kernels/(mathlib|reduce)/llvm-spirv-O2-g
// NOTE: Other translators stop sooner: see translator-3752 and translator-814.
// REQUIRES: dpcpp-2025.3+
// RUN: %clang_cc1 -triple spir64-unknown-unknown -cl-std=CL1.2 -O2 -debug-info-kind=limited \
// RUN:   -emit-llvm-bc %s -o %t.bc
// RUN: %llvm-spirv %t.bc -o %t.spv
// NOTE: Not validated, because of translator-3247-debug-function-declaration: spirv-dis finds the fault.
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK: DebugFunction
// CHECK: OpIAdd
int next(int x) {
  long removed = x;
  return removed + 1;
}
