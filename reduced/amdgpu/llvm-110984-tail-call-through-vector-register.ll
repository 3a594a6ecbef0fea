; The target of an indirect tail call was left in vector registers if it was known to be the same in every
; lane.
; BUG: https://github.com/llvm/llvm-project/pull/110984
; KIND: crash
; AFFECTS: llvm >=13 <20, dpcpp <2025
; SIGNATURE: Illegal instruction detected: Operand has incorrect register class.
; REQUIRES: llvm-13+
; BREAKS: conformance/memory/hip-.*-opt-O3/shared\.\w+\.direct-indirect-direct\..*
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim --kernel run u32:41 out:u32:1 | FileCheck %s

define internal i32 @successor(i32 %n) {
  %next = add i32 %n, 1
  ret i32 %next
}

@hook = addrspace(1) global i32 (i32)* @successor

define internal i32 @pass_on(i32 %n) noinline {
  %callee = load volatile i32 (i32)*, i32 (i32)* addrspace(1)* @hook
  %next = tail call i32 %callee(i32 %n)
  ret i32 %next
}

; CHECK: arg1: 42{{$}}
define amdgpu_kernel void @run(i32 %n, i32 addrspace(1)* %out) {
  %next = call i32 @pass_on(i32 %n)
  store i32 %next, i32 addrspace(1)* %out
  ret void
}
