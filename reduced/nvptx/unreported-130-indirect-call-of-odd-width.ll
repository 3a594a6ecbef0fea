; The prototype of an indirect call expects every integer argument but i8 to keep its type, though one of
; an odd width is promoted too.
; BUG: unreported
; KIND: crash
; AFFECTS: llvm >=19 with assertions
; SIGNATURE: type mismatch between callee prototype and arguments
; BREAKS: conformance/call/cuda-.*/call\.indirect\.i(4|13|24|48)\..*
; REQUIRES: llvm-15+
; NOTE: Earlier releases cannot pass an i24 at all.
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel call_hook u32:41 out:u32:1 | FileCheck %s

define internal i32 @successor(i24 %n) {
  %wide = zext i24 %n to i32
  %next = add i32 %wide, 1
  ret i32 %next
}

@hook = addrspace(1) global i32 (i24)* @successor

; CHECK: arg1: 42{{$}}
define ptx_kernel void @call_hook(i32 %n, i32 addrspace(1)* %out) {
  %narrow = trunc i32 %n to i24
  %callee = load volatile i32 (i24)*, i32 (i24)* addrspace(1)* @hook
  %next = call i32 %callee(i24 %narrow)
  store i32 %next, i32 addrspace(1)* %out
  ret void
}
