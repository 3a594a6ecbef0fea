; A signed product is said to overflow if its upper half is not zero, as an unsigned one would. So every
; negative product overflows, and one that only reaches the sign bit does not.
; BUG: unreported
; KIND: wrong-code
; AFFECTS: llvm, dpcpp
; SIGNATURE: arg2: 99{{ *$}}
; BREAKS: conformance/integer/spirv-O2/smul\.with\.overflow\..*
; REQUIRES: llvm-20+
; NOTE: On LLVM 19 the bug llvm-108893 comes first.
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel checked_product i32:-2 i32:3 out:i32:1 | FileCheck %s

; CHECK: arg2: -6{{$}}
define spir_kernel void @checked_product(i32 %a, i32 %b, ptr addrspace(1) %out) {
  %both = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %a, i32 %b)
  %product = extractvalue { i32, i1 } %both, 0
  %overflows = extractvalue { i32, i1 } %both, 1
  %answer = select i1 %overflows, i32 99, i32 %product
  store i32 %answer, ptr addrspace(1) %out, align 4
  ret void
}
declare { i32, i1 } @llvm.smul.with.overflow.i32(i32, i32)
