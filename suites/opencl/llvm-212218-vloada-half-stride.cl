// The SPIR-V back end gives vloada_halfn the instruction number of vload_halfn. For three elements the
// first steps by four halves and the second by three, so the wrong ones are read.
// BUG: https://github.com/llvm/llvm-project/pull/212218
// KIND: wrong-code
// AFFECTS: llvm, dpcpp
// SIGNATURE: {{OpExtInst %\w+ %\w+ vload_halfn }}
// REQUIRES: spirv
// RUN: %clang_cc1 -triple spirv64-unknown-unknown -cl-std=CL1.2 -finclude-default-header \
// RUN:   -fdeclare-opencl-builtins -O1 -emit-obj %s -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=CODE
// RUN: %assay exec %t.spv --kernel second \
// RUN:   buf:u16:15360,16384,16896,17408,17664,17920,18176,18432 out:f32:3 | FileCheck %s

// CODE-NOT: vload_halfn
// CODE: OpEntryPoint Kernel
// CODE-NOT: vload_halfn
//
// The buffer holds 1 to 8.
// CHECK: arg1: 5 6 7{{$}}
kernel void second(global const half *in, global float *out) {
  float3 v = vloada_half3(1, in);
  out[0] = v.x, out[1] = v.y, out[2] = v.z;
}
