; Every function that returns an aggregate was made to return a placeholder, even an intrinsic, whose type
; is fixed.
; BUG: https://github.com/llvm/llvm-project/pull/108893
; KIND: crash
; AFFECTS: llvm >=19 <20
; SIGNATURE: Intrinsic has incorrect return type!
; NOTE: One that CodeGenPrepare makes out of a sum and a comparison comes too late for that, and fails further on.
; SIGNATURE: Calling a function with a bad signature!
; SIGNATURE-AND: SPIRV emit intrinsics
; BREAKS: kernels/crypto/spirv-O[23].*
; BREAKS: conformance/integer/spirv-O2/(s(add|sub|mul)|u(add|sub))\.with\.overflow\..*
; BREAKS: conformance/float/spirv-O2/frexp\..*
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel sum_and_carry u32:0xffffffff u32:3 out:u32:1 | FileCheck %s

; The sum wraps to 2, and the carry adds 1.
; CHECK: arg2: 3{{$}}
define spir_kernel void @sum_and_carry(i32 %a, i32 %b, ptr addrspace(1) %out) {
  %both = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 %b)
  %sum = extractvalue { i32, i1 } %both, 0
  %carries = extractvalue { i32, i1 } %both, 1
  %carry = zext i1 %carries to i32
  %total = add i32 %sum, %carry
  store i32 %total, ptr addrspace(1) %out, align 4
  ret void
}
declare { i32, i1 } @llvm.uadd.with.overflow.i32(i32, i32)
