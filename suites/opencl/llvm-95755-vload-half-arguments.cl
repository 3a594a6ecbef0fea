// The SPIR-V back end's table of built-ins gave vload_half2 and its wider kin three arguments, like the
// stores beside them. They have two.
// BUG: https://github.com/llvm/llvm-project/issues/95755
// KIND: crash
// AFFECTS: llvm >=19 <20 with assertions
// SIGNATURE: Too few arguments to generate the builtin
// BREAKS: kernels/(gemm|quantised)/spirv-.*
// REQUIRES: spirv
// RUN: %clang_cc1 -triple spirv64-unknown-unknown -cl-std=CL2.0 -finclude-default-header -O0 -emit-obj %s -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK: OpExtInst %v2float {{%[0-9]+}} vload_halfn {{%[^ ]+ %[^ ]+}} 2{{$}}
kernel void widen(global const half *halves, global float2 *out) { *out = vload_half2(1, halves); }
