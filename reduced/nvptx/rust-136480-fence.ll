; Instruction selection had no pattern for a fence.
; BUG: https://github.com/rust-lang/rust/issues/136480
; KIND: crash
; AFFECTS: llvm <20, dpcpp <2025
; SIGNATURE: Cannot select: {{.*}}ch = AtomicFence
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; CHECK: 42
; CHECK: {{fence.sc|membar}}.sys
; CHECK: st.volatile
define ptx_kernel void @hand_over(i32 addrspace(1)* %data, i32 addrspace(1)* %ready) {
  store i32 42, i32 addrspace(1)* %data, align 4
  fence seq_cst
  store volatile i32 1, i32 addrspace(1)* %ready, align 4
  ret void
}
