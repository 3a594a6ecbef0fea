; A function's aggregate result is replaced by an i32 stand-in, but an extractvalue that it returns
; directly keeps its type.
; BUG: https://github.com/llvm/llvm-project/pull/209762
; KIND: crash
; AFFECTS: llvm, dpcpp
; SIGNATURE: Function return type does not match operand type of return inst!
; RUN: %llc -O0 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel first f32:2.5 out:f32:1 | FileCheck %s

define spir_func [1 x float] @unwrap({ [1 x float], i32 } %boxed) {
  %inner = extractvalue { [1 x float], i32 } %boxed, 0
  ret [1 x float] %inner
}

; CHECK: arg1: 2.5{{$}}
define spir_kernel void @first(float %x, ptr addrspace(1) %out) {
  %boxed = insertvalue { [1 x float], i32 } zeroinitializer, float %x, 0, 0
  %inner = call spir_func [1 x float] @unwrap({ [1 x float], i32 } %boxed)
  %y = extractvalue [1 x float] %inner, 0
  store float %y, ptr addrspace(1) %out, align 4
  ret void
}
