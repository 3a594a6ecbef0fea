; The arms of a select of aggregates were replaced by i32 stand-ins, but the select kept its aggregate
; type.
; BUG: https://github.com/llvm/llvm-project/pull/201417
; KIND: crash
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: Select values must have same type as select instruction!
; SIGNATURE: Calling a function with a bad signature!
; SIGNATURE-AND: SPIRV emit intrinsics
; RUN: %llc -O0 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel unit_or_origin i32:1 out:f32:1 | FileCheck %s

; CHECK: arg1: 0.5{{$}}
define spir_kernel void @unit_or_origin(i32 %which, ptr addrspace(1) %out) {
  %first = icmp eq i32 %which, 0
  %p = select i1 %first, { i32, float } { i32 4, float 2.0 }, { i32, float } { i32 7, float 0.5 }
  %w = extractvalue { i32, float } %p, 1
  store float %w, ptr addrspace(1) %out, align 4
  ret void
}
