// The SPIR-V back end's table of built-ins lacks atom_inc, so a call stays a call, to an imported
// function that nothing defines.
// BUG: https://github.com/llvm/llvm-project/pull/106107
// KIND: invalid-output
// AFFECTS: llvm, dpcpp
// SIGNATURE: LinkageAttributes "_Z8atom_incPU3AS1Vj" Import
// REQUIRES: spirv
// RUN: %clang_cc1 -triple spirv64-unknown-unknown -cl-std=CL1.2 -finclude-default-header \
// RUN:   -fdeclare-opencl-builtins -O1 -emit-obj %s -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=CODE
// RUN: %assay exec %t.spv --kernel count --grid 1 --block 4 buf:u32:10 | FileCheck %s

#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable

// CODE: {{OpAtomicI(Increment|Add)}}
// CHECK: arg0: 14{{$}}
kernel void count(global uint *n) { atom_inc(n); }
