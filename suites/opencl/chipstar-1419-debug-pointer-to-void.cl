// The SPIR-V back end describes a pointer to void as a DebugTypePointer whose base is DebugInfoNone, where the
// validator demands a type.
// BUG: https://github.com/CHIP-SPV/chipStar/pull/1419
// KIND: invalid-output
// AFFECTS: llvm >=20, dpcpp
// SIGNATURE: DebugTypePointer: expected operand Base Type is not a valid debug type
// NOTE: The back end wrote no such information before LLVM 20.
// REQUIRES: spirv, llvm-20+
// RUN: %clang_cc1 -triple spirv64-unknown-unknown -O0 -debug-info-kind=limited -dwarf-version=5 \
// RUN:   -mllvm -spv-emit-nonsemantic-debug-info -mllvm -spirv-ext=+SPV_KHR_non_semantic_info -emit-obj %s -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK: OpEntryPoint Kernel {{.*}} "mark"
// CHECK: DebugCompilationUnit
kernel void mark(global void *place) { *(global int *)place = 7; }
