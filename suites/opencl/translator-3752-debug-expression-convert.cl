// When the optimiser removes a conversion, it describes the variable with DW_OP_LLVM_convert. SPIR-V's
// debug info has no such operation, and the translator aborts rather than drop the location.
// BUG: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues/3752
// KIND: crash
// AFFECTS: llvm-spirv
// SIGNATURE: LLVM ERROR: unsupported opcode found in DIExpression
// NOTE: Not validated, because of translator-3247-debug-function-declaration.
// UNSUPPORTED: dpcpp
// NOTE: DPC++'s translator writes the operation as an extension of its own, which spirv-dis cannot read.
// BREAKS: kernels/fft/llvm-spirv-O2-g on llvm-spirv >=19
// BREAKS: kernels/(reduce|vertex)/llvm-spirv-O2-g on llvm-spirv >=19
// RUN: %clang_cc1 -triple spir64-unknown-unknown -O2 -debug-info-kind=limited -dwarf-version=4 \
// RUN:   -emit-llvm-bc %s -o %t.bc
// RUN: %llvm-spirv %t.bc -o %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK: OpEntryPoint Kernel {{.*}} "mark"
// CHECK: DebugLocalVariable
// CHECK: OpStore
kernel void mark(global int *out, long id) {
  int i = id;
  out[i] = 1;
}
