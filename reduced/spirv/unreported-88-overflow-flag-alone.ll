; If only the flag of an operation with overflow was used, its other result had no type, which the
; selector then read.
; BUG: unreported
; KIND: crash
; AFFECTS: llvm <22, dpcpp
; SIGNATURE: Segmentation fault
; SIGNATURE-AND: Running pass 'InstructionSelect'
; BREAKS: conformance/integer/spirv-O2/(uadd|usub|[su]mul)\.with\.overflow\.flag\..*
; REQUIRES: llvm-20+
; NOTE: On LLVM 19 the bug llvm-108893 comes first.
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel carries u32:0xffffffff u32:1 out:u32:1 | FileCheck %s

; CHECK: arg2: 1{{$}}
define spir_kernel void @carries(i32 %a, i32 %b, ptr addrspace(1) %out) {
  %both = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 %b)
  %carry = extractvalue { i32, i1 } %both, 1
  %answer = zext i1 %carry to i32
  store i32 %answer, ptr addrspace(1) %out, align 4
  ret void
}
declare { i32, i1 } @llvm.uadd.with.overflow.i32(i32, i32)
