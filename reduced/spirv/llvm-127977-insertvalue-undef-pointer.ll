; Every undef operand of an insertvalue was replaced by the i32 that stands for an aggregate, even a
; pointer that is being inserted.
; BUG: https://github.com/llvm/llvm-project/issues/127977
; KIND: crash
; AFFECTS: llvm <22, dpcpp
; SIGNATURE: Call parameter type does not match function signature!
; SIGNATURE-AND: in function half_filled
; SIGNATURE: Calling a function with a bad signature!
; SIGNATURE-AND: SPIRV emit intrinsics
; RUN: %llc -O0 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel half_filled out:i64:2 i64:42 | FileCheck %s

; CHECK: arg0: {{[^ ]+}} 42{{$}}
define spir_kernel void @half_filled(ptr addrspace(1) %out, i64 %len) {
  %a = insertvalue { ptr addrspace(1), i64 } undef, ptr addrspace(1) undef, 0
  %b = insertvalue { ptr addrspace(1), i64 } %a, i64 %len, 1
  store { ptr addrspace(1), i64 } %b, ptr addrspace(1) %out, align 8
  ret void
}
