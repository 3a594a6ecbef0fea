; The legaliser has no rule for llvm.minimumnum or llvm.maximumnum.
; BUG: https://github.com/llvm/llvm-project/pull/153550
; KIND: crash
; AFFECTS: llvm, dpcpp
; SIGNATURE: unable to legalize instruction: {{.*}} = G_F{{MIN|MAX}}IMUMNUM
; SIGNATURE: Intrinsic selection not implemented: {{.*}}@llvm.{{min|max}}imumnum
; BREAKS: conformance/float/spirv-O2/(min|max)imumnum\..*
; REQUIRES: llvm-20+
; NOTE: LLVM 19 has no such intrinsic.
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel least f32:0x7fc00000 f32:2 out:f32:1 | FileCheck %s

; A number wins against a NaN.
; CHECK: arg2: 2{{$}}
define spir_kernel void @least(float %a, float %b, ptr addrspace(1) %out) {
  %least = call float @llvm.minimumnum.f32(float %a, float %b)
  store float %least, ptr addrspace(1) %out, align 4
  ret void
}
declare float @llvm.minimumnum.f32(float, float)
