; An ordering of i1 values was rewritten as logic only for scalars. Without assertions, the selector took
; one of vectors for an inequality.
; BUG: https://github.com/llvm/llvm-project/pull/206409
; KIND: wrong-code
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: arg2: 0 1 1 0{{\b}}
; SIGNATURE: Unknown predicate type for Bool comparison
; BREAKS: conformance/integer/spirv-O2/icmp\.[su][lg][te]\.v\d+i1\..*
; BREAKS: conformance/control/spirv-O2/loop\.break\.v\d+i1\..*
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel order_flags buf:i32:0,0,1,1 buf:i32:0,1,0,1 out:i32:4 | FileCheck %s

; Only in the second lane is the first flag less than the other.
; CHECK: arg2: 0 1 0 0{{$}}
define spir_kernel void @order_flags(ptr addrspace(1) %left, ptr addrspace(1) %right, ptr addrspace(1) %out) {
  %a = load <4 x i32>, ptr addrspace(1) %left, align 16
  %b = load <4 x i32>, ptr addrspace(1) %right, align 16
  %first = icmp ne <4 x i32> %a, zeroinitializer
  %second = icmp ne <4 x i32> %b, zeroinitializer
  %less = icmp ult <4 x i1> %first, %second
  %answer = select <4 x i1> %less, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, <4 x i32> zeroinitializer
  store <4 x i32> %answer, ptr addrspace(1) %out, align 16
  ret void
}
