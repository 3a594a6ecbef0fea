; LDS lowering took an indirect call to reach only the variables that its possible targets use themselves.
; One that is used by a target's callee got no memory, and its use became a trap.
; BUG: https://github.com/llvm/llvm-project/pull/124089
; KIND: wrong-code
; AFFECTS: llvm >=16 <20, dpcpp <2025
; SIGNATURE: s_trap 2: the kernel trapped
; REQUIRES: llvm-13+
; NOTE: LLVM 12 cannot use LDS outside a kernel.
; BREAKS: conformance/memory/hip-.*/shared\.static\.(direct-)?indirect-direct\..*
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim \
; RUN:   --kernel entry u32:31 out:u32:1 | FileCheck %s

@acc = internal addrspace(3) global [32 x i32] undef, align 4
@hook = addrspace(1) global i32 (i32)* @handler

define internal i32 @record(i32 %i) noinline {
  %p = getelementptr [32 x i32], [32 x i32] addrspace(3)* @acc, i32 0, i32 %i
  store volatile i32 %i, i32 addrspace(3)* %p
  %kept = load volatile i32, i32 addrspace(3)* %p
  ret i32 %kept
}

define internal i32 @handler(i32 %i) noinline {
  %kept = call i32 @record(i32 %i)
  ret i32 %kept
}

define internal i32 @dispatch(i32 %i) noinline {
  %f = load volatile i32 (i32)*, i32 (i32)* addrspace(1)* @hook
  %kept = call i32 %f(i32 %i)
  ret i32 %kept
}

; The array's last element keeps what was stored in it.
; CHECK: arg1: 31{{$}}
define amdgpu_kernel void @entry(i32 %i, i32 addrspace(1)* %out) {
  %kept = call i32 @dispatch(i32 %i)
  store i32 %kept, i32 addrspace(1)* %out
  ret void
}
