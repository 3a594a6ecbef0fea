// The table of built-ins that the driver uses in place of opencl-c.h lacked those of
// cl_amd_media_ops, although the extension's macro was defined.
// BUG: https://github.com/llvm/llvm-project/pull/143507
// KIND: rejects-valid
// AFFECTS: llvm <21, dpcpp <2025
// SIGNATURE: {{(undeclared identifier|implicit declaration of function) 'amd_bitalign'}}
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx900 -finclude-default-header \
// RUN:   -fdeclare-opencl-builtins -O2 -emit-obj %s -o %t.o
// RUN: llvm-readelf --symbols %t.o | FileCheck %s

// CHECK: UND _Z12amd_bitalignjjj
#ifdef cl_amd_media_ops
kernel void funnel(global uint *x) { x[0] = amd_bitalign(x[0], x[1], x[2]); }
#endif
