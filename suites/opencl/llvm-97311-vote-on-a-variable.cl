// The SPIR-V back end could turn the integer that a group votes on into a boolean only if it was a constant.
// BUG: https://github.com/llvm/llvm-project/issues/97311
// KIND: crash
// AFFECTS: llvm >=19 <20
// SIGNATURE: Only constant bool value args are supported
// BREAKS: kernels/(scan|sort)/spirv-.*
// REQUIRES: spirv
// RUN: %clang_cc1 -triple spirv64-unknown-unknown -cl-std=CL2.0 -finclude-default-header -O0 -emit-obj %s -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK: [[VOTE:%[^ ]+]] = OpINotEqual %bool
// CHECK: OpGroupAll %bool {{%[^ ]+}} [[VOTE]]{{$}}
kernel void agree(int vote, global int *out) { *out = work_group_all(vote); }
