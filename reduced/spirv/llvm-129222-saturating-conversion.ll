; The legaliser had no rule for llvm.fptosi.sat or llvm.fptoui.sat.
; BUG: https://github.com/llvm/llvm-project/pull/129222
; KIND: crash
; AFFECTS: llvm <22, dpcpp
; SIGNATURE: unable to legalize instruction: {{.*}} = G_FPTO{{[SU]}}I_SAT
; SIGNATURE: Intrinsic selection not implemented: {{.*}}@llvm.fpto{{[su]}}i.sat
; BREAKS: conformance/convert/spirv-O2/fpto[su]i\.sat\..*
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel to_sample f32:-40000 out:i16:1 | FileCheck %s

; The least i16 is the nearest to -40000.
; CHECK: arg1: -32768{{$}}
define spir_kernel void @to_sample(float %level, ptr addrspace(1) %out) {
  %sample = call i16 @llvm.fptosi.sat.i16.f32(float %level)
  store i16 %sample, ptr addrspace(1) %out, align 2
  ret void
}
declare i16 @llvm.fptosi.sat.i16.f32(float)
