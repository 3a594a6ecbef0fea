; A copy of zero bytes became OpCopyMemorySized, whose size must not be a constant zero.
; BUG: https://github.com/llvm/llvm-project/pull/201904
; KIND: invalid-output
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: {{Size operand <id> .* cannot be a constant zero}}
; RUN: %llc -O0 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel copy_nothing buf:i32:1 buf:i32:2 | FileCheck %s

; CHECK: arg0: 1{{$}}
define spir_kernel void @copy_nothing(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) align 4 %to, ptr addrspace(1) align 4 %from, i64 0, i1 false)
  ret void
}
