; Instruction selection gave up on an atomic load or store with an ordering stronger than monotonic.
; BUG: https://github.com/llvm/llvm-project/pull/98551
; KIND: crash
; AFFECTS: llvm <20, dpcpp <2025
; SIGNATURE: Cannot select: {{.*ch = Atomic(Load|Store)<\((volatile )?(load|store) (acquire|release|seq_cst)}}
; BREAKS: conformance/memory/cuda-.*/atomic\.(load|store)\..*
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel hand_over buf:u32:7 out:u32:1 | FileCheck %s

; CHECK: arg1: 7{{$}}
define ptx_kernel void @hand_over(i32 addrspace(1)* %in, i32 addrspace(1)* %out) {
  %value = load atomic i32, i32 addrspace(1)* %in seq_cst, align 4
  store atomic i32 %value, i32 addrspace(1)* %out seq_cst, align 4
  ret void
}
