; The selector knew only the equality and inequality of Booleans. Without assertions, it took any ordering
; of two i1 values for one of those.
; BUG: https://github.com/llvm/llvm-project/pull/174585
; KIND: wrong-code
; AFFECTS: llvm <22, dpcpp
; SIGNATURE: arg2: 1{{\b}}
; SIGNATURE: Unknown predicate type for Bool comparison
; BREAKS: conformance/integer/spirv-O2/icmp\.[su][lg][te]\.i1\..*
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel order_flags i32:3 i32:-4 out:i32:1 | FileCheck %s

; 1 is not less than 0.
; CHECK: arg2: 0{{$}}
define spir_kernel void @order_flags(i32 %a, i32 %b, ptr addrspace(1) %out) {
  %first = icmp sgt i32 %a, 0
  %second = icmp sgt i32 %b, 0
  %less = icmp ult i1 %first, %second
  %answer = zext i1 %less to i32
  store i32 %answer, ptr addrspace(1) %out, align 4
  ret void
}
