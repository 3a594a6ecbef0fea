; LDS lowering looked for indirect calls only in the kernel itself, so a variable reached through a
; callee's indirect call got no memory.
; BUG: https://github.com/llvm/llvm-project/pull/124089
; KIND: wrong-code
; AFFECTS: llvm >=16 <20, dpcpp <2025
; SIGNATURE: {{\.group_segment_fixed_size: 0\b}}
; REQUIRES: llvm-13+
; NOTE: LLVM 12 cannot use LDS outside a kernel.
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: llvm-readelf --notes %t.o | FileCheck %s

@acc = internal addrspace(3) global [32 x i32] undef, align 4
@hook = addrspace(1) global void (i32)* @handler

define internal void @record(i32 %i) noinline {
  %p = getelementptr [32 x i32], [32 x i32] addrspace(3)* @acc, i32 0, i32 %i
  store volatile i32 %i, i32 addrspace(3)* %p
  ret void
}

define internal void @handler(i32 %i) noinline {
  call void @record(i32 %i)
  ret void
}

define internal void @dispatch(i32 %i) noinline {
  %f = load volatile void (i32)*, void (i32)* addrspace(1)* @hook
  call void %f(i32 %i)
  ret void
}

; CHECK: .group_segment_fixed_size: 128{{$}}
; CHECK: .name: entry
define amdgpu_kernel void @entry(i32 %i) {
  call void @dispatch(i32 %i)
  ret void
}
