; A reduction of a vector of i1 is done with integer instructions on a 1-bit integer type, and not on
; Booleans.
; BUG: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/pull/4024
; KIND: invalid-output
; AFFECTS: llvm-spirv, dpcpp
; SIGNATURE: Invalid number of bits (1) used for OpTypeInt
; REQUIRES: llvm-18+
; NOTE: Earlier translators do not accept the intrinsic.
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv --spirv-ext=+SPV_INTEL_arbitrary_precision_integers %t.bc -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel any_negative buf:f32:1,2,-3,4 out:i32:1 | FileCheck %s

target triple = "spir64-unknown-unknown"

; CHECK: arg1: 5{{$}}
define spir_kernel void @any_negative(<4 x float> addrspace(1)* %in, i32 addrspace(1)* %answer) {
  %sample = load <4 x float>, <4 x float> addrspace(1)* %in, align 4
  %below = fcmp olt <4 x float> %sample, zeroinitializer
  %any = call i1 @llvm.vector.reduce.or.v4i1(<4 x i1> %below)
  %code = select i1 %any, i32 5, i32 9
  store i32 %code, i32 addrspace(1)* %answer, align 4
  ret void
}
declare i1 @llvm.vector.reduce.or.v4i1(<4 x i1>)
