// To mangle a call to an OpenCL built-in, the translator asked a pointer argument for its element
// type, which an opaque pointer does not have.
// BUG: https://github.com/llvm/llvm-project/issues/56986
// KIND: crash
// AFFECTS: llvm-spirv >=15 <16
// SIGNATURE: Attempting to get element type of opaque pointer
// SIGNATURE: Segmentation fault
// SIGNATURE-AND: {{typeMangle|mutateCallInstSPIRV}}
// REQUIRES: llvm-15+
// RUN: %clang_cc1 -triple spir64-unknown-unknown -cl-std=CL1.2 -O0 -emit-llvm-bc %s -o %t.bc
// RUN: %llvm-spirv --spirv-max-version=1.1 %t.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

__attribute__((overloadable)) float frexp(float x, private int *exponent);

// As libclc does, to give a built-in for one address space in terms of another.
// CHECK: OpExtInst {{%[^ ]+ %[^ ]+}} frexp
float frexp_to_global(float x, global int *exponent) {
  int held;
  float mantissa = frexp(x, &held);
  *exponent = held;
  return mantissa;
}
