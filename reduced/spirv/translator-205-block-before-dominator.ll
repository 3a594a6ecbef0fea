; Blocks were written in the order of the IR, although SPIR-V wants each after its dominators.
; BUG: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues/205
; KIND: invalid-output
; AFFECTS: llvm-spirv <16
; SIGNATURE: appears in the binary before its dominator
; NOTE: If such a block uses a value of its dominator, the validator sees that first.
; SIGNATURE: {{ID '\d+\[%\d+\]' has not been defined}}
; BREAKS: kernels/(kalman|quantised|scan|sort|stencil|transport)/llvm-spirv-O3
; UNSUPPORTED: dpcpp && !dpcpp-2024+
; NOTE: DPC++ 2022 has no way to turn IR text into bitcode.
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv %t.bc -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel triple_it i32:8 out:i32:1 | FileCheck %s

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; CHECK: arg1: 8{{$}}
define spir_kernel void @triple_it(i32 %n, i32 addrspace(1)* %out) {
first:
  br label %second
third:
  store i32 %n, i32 addrspace(1)* %out, align 4
  ret void
second:
  store i32 3, i32 addrspace(1)* %out, align 4
  br label %third
}
