; An extractvalue from an aggregate that was itself extracted from a call's result was left out of the
; rewriting of aggregates.
; BUG: https://github.com/llvm/llvm-project/pull/200065
; KIND: crash
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: Segmentation fault
; SIGNATURE-AND: {{Running pass 'InstructionSelect' on function '(@second)?'}}
; SIGNATURE: {{ID '\d+\[%\d+\]' has not been defined}}
; SIGNATURE: Calling a function with a bad signature!
; SIGNATURE-AND: SPIRV emit intrinsics
; RUN: %llc -O0 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel second out:f32:1 | FileCheck %s

; CHECK: arg0: 2.5{{$}}
%box = type { i32, [2 x float] }

define spir_func %box @fetch() {
  ret %box { i32 7, [2 x float] [float 1.5, float 2.5] }
}

define spir_kernel void @second(ptr addrspace(1) %out) {
  %b = call spir_func %box @fetch()
  %pair = extractvalue %box %b, 1
  %y = extractvalue [2 x float] %pair, 1
  store float %y, ptr addrspace(1) %out, align 4
  ret void
}
