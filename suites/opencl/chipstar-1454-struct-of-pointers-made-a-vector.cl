// SROA keeps a struct of pointers in a vector of pointers. SPIR-V has such vectors only by an extension, and the
// back end does not take them apart again.
// BUG: https://github.com/CHIP-SPV/chipStar/issues/1454
// KIND: rejects-valid
// AFFECTS: llvm >=23
// SIGNATURE: Vector of pointers requires SPV_INTEL_masked_gather_scatter extension
// NOTE: The report's build has assertions, and stops at one of them where a release prints this error.
// REQUIRES: spirv
// RUN: %clang_cc1 -triple spirv64-unknown-unknown -cl-std=CL2.0 -O2 -emit-obj %s -o %t.spv
// RUN: spirv-val %t.spv
// RUN: %assay exec %t.spv --kernel hand_over buf:u64:16,32,48 zero:u64:3 zero:i32:1 | FileCheck %s

typedef struct { global int *begin, *next, *end; } Cursor;

// The pointers are only copied, so any numbers will do.
// CHECK: arg1: 16 32 48{{$}}
// CHECK: arg2: 1{{$}}
kernel void hand_over(global Cursor *from, global Cursor *to, global char *taken) {
  const Cursor held = *from;
  *taken = 1;
  *to = held;
}
