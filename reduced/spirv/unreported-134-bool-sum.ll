; A sum or a difference of i1 values became OpIAdd or OpISub, which do not take Booleans.
; BUG: unreported
; KIND: invalid-output
; AFFECTS: llvm >=19 <20
; SIGNATURE: Expected int scalar or vector type as Result Type: {{IAdd|ISub}}
; BREAKS: conformance/integer/spirv-O2/(add|sub)(\.n[su]w)?\.(v\d+)?i1\..*
; BREAKS: conformance/vector/spirv-O2/reduce\.add\.v\d+i1\..*
; BREAKS: conformance/call/spirv-O2/return\.\w+\.i1\..*
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel differ i32:3 i32:-4 out:i32:1 | FileCheck %s

; 1 + 0.
; CHECK: arg2: 1{{$}}
define spir_kernel void @differ(i32 %a, i32 %b, ptr addrspace(1) %out) {
  %first = icmp sgt i32 %a, 0
  %second = icmp sgt i32 %b, 0
  %sum = add i1 %first, %second
  %answer = zext i1 %sum to i32
  store i32 %answer, ptr addrspace(1) %out, align 4
  ret void
}
