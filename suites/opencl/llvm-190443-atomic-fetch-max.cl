// The SPIR-V back end's table of built-ins lacked atomic_fetch_min and atomic_fetch_max, so a call
// stayed a call, to an imported function that nothing defines.
// BUG: https://github.com/llvm/llvm-project/pull/190443
// KIND: invalid-output
// AFFECTS: llvm <23, dpcpp
// SIGNATURE: {{LinkageAttributes "_Z25atomic_fetch_max_explicit\w+" Import}}
// REQUIRES: spirv
// RUN: %clang_cc1 -triple spirv64-unknown-unknown -cl-std=CL2.0 -finclude-default-header \
// RUN:   -fdeclare-opencl-builtins -O1 -emit-obj %s -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=CODE
// RUN: %assay exec %t.spv --kernel raise buf:u32:7 u32:3000000000 | FileCheck %s

// CODE: OpAtomicUMax
// CHECK: arg0: 3000000000{{$}}
kernel void raise(global atomic_uint *most, uint v) {
  atomic_fetch_max_explicit(most, v, memory_order_relaxed, memory_scope_work_group);
}
