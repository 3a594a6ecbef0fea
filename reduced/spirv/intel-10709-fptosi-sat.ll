; The optimiser makes saturating conversions, and the translator did not know their intrinsic.
; BUG: https://github.com/intel/llvm/issues/10709
; KIND: rejects-valid
; AFFECTS: llvm-spirv <18
; SIGNATURE: {{(Unexpected llvm intrinsic|InvalidFunctionCall):\s[\s\S]*llvm\.fptosi\.sat\.i16\.f32}}
; UNSUPPORTED: dpcpp && !dpcpp-2024+
; NOTE: DPC++ 2022 has no way to turn IR text into bitcode.
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv %t.bc -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel quantize f32:70000 out:i16:1 | FileCheck %s

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; CHECK: arg1: 32767{{$}}
define spir_kernel void @quantize(float %level, i16 addrspace(1)* %out) {
  %q = call i16 @llvm.fptosi.sat.i16.f32(float %level)
  store i16 %q, i16 addrspace(1)* %out, align 2
  ret void
}
declare i16 @llvm.fptosi.sat.i16.f32(float)
