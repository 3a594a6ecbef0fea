; A variable joined the block of LDS that kernels share even if only some of them reach it, so the
; others paid for it and could exceed the limit.
; BUG: https://github.com/llvm/llvm-project/pull/161464
; KIND: rejects-valid
; AFFECTS: llvm <22, dpcpp
; SIGNATURE: {{local memory (\(\d+\) exceeds limit|limit exceeded).* small|local memory .* in function 'small'}}
; REQUIRES: llvm-13+
; NOTE: LLVM 12 cannot use LDS outside a kernel.
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: llvm-readelf --notes %t.o | FileCheck %s

@flag = internal addrspace(3) global i32 undef, align 4
@stage = internal addrspace(3) global [8192 x i32] undef, align 4
@own = internal addrspace(3) global [10000 x i32] undef, align 4

define void @set_flag() noinline {
  store volatile i32 1, i32 addrspace(3)* @flag
  ret void
}

define void @fill(i32 %i) noinline {
  %p = getelementptr [8192 x i32], [8192 x i32] addrspace(3)* @stage, i32 0, i32 %i
  store volatile i32 2, i32 addrspace(3)* %p
  ret void
}

; This kernel needs 40004 bytes. With @stage, which it cannot reach, it would not fit in 64 KiB.
; CHECK: .group_segment_fixed_size: 400{{[0-9][0-9]$}}
; CHECK: .name: small
define amdgpu_kernel void @small(i32 %i) {
  %p = getelementptr [10000 x i32], [10000 x i32] addrspace(3)* @own, i32 0, i32 %i
  store volatile i32 3, i32 addrspace(3)* %p
  call void @set_flag()
  ret void
}

define amdgpu_kernel void @large_a(i32 %i) {
  call void @set_flag()
  call void @fill(i32 %i)
  ret void
}

define amdgpu_kernel void @large_b(i32 %i) {
  call void @fill(i32 %i)
  call void @set_flag()
  ret void
}
