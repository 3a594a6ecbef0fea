; Arithmetic with overflow on i1 values becomes OpIAddCarry or one of its kin, which do not take Booleans.
; BUG: unreported
; KIND: invalid-output
; AFFECTS: llvm, dpcpp
; SIGNATURE: Expected Result Type struct member types to be {{(unsigned )?}}integer scalar or vector
; BREAKS: conformance/integer/spirv-O2/(uadd|usub|[su]mul)\.with\.overflow(\.flag)?\.(v\d+)?i1\..*
; REQUIRES: llvm-20+
; NOTE: On LLVM 19 the bug llvm-108893 comes first.
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel half_adder i32:3 i32:4 out:i32:1 | FileCheck %s

; 1 + 1 is 0 with a carry of 1.
; CHECK: arg2: 1{{$}}
define spir_kernel void @half_adder(i32 %a, i32 %b, ptr addrspace(1) %out) {
  %first = icmp sgt i32 %a, 0
  %second = icmp sgt i32 %b, 0
  %both = call { i1, i1 } @llvm.uadd.with.overflow.i1(i1 %first, i1 %second)
  %sum = extractvalue { i1, i1 } %both, 0
  %carry = extractvalue { i1, i1 } %both, 1
  %either = or i1 %sum, %carry
  %answer = zext i1 %either to i32
  store i32 %answer, ptr addrspace(1) %out, align 4
  ret void
}
declare { i1, i1 } @llvm.uadd.with.overflow.i1(i1, i1)
