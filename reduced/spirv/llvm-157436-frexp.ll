; The legaliser had no rule for llvm.frexp.
; BUG: https://github.com/llvm/llvm-project/pull/157436
; KIND: crash
; AFFECTS: llvm <22, dpcpp
; SIGNATURE: unable to legalize instruction: {{.*}} = G_FFREXP
; BREAKS: conformance/float/spirv-O2/frexp\..*
; REQUIRES: llvm-20+
; NOTE: On LLVM 19 the bug llvm-108893 comes first.
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel split f32:12 out:f32:1 out:i32:1 | FileCheck %s

; 12 is 0.75 times 2 to the 4.
; CHECK: arg1: 0.75{{$}}
; CHECK: arg2: 4{{$}}
define spir_kernel void @split(float %x, ptr addrspace(1) %fraction_out, ptr addrspace(1) %exponent_out) {
  %parts = call { float, i32 } @llvm.frexp.f32.i32(float %x)
  %fraction = extractvalue { float, i32 } %parts, 0
  %exponent = extractvalue { float, i32 } %parts, 1
  store float %fraction, ptr addrspace(1) %fraction_out, align 4
  store i32 %exponent, ptr addrspace(1) %exponent_out, align 4
  ret void
}
declare { float, i32 } @llvm.frexp.f32.i32(float)
