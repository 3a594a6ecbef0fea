; An address truncated to 32 bits in an initialiser was printed with all 64, over the field that
; follows it.
; BUG: https://github.com/llvm/llvm-project/pull/201217
; KIND: wrong-code
; AFFECTS: llvm, dpcpp
; SIGNATURE: arg0: 16{{\b}}
; REQUIRES: llvm-13+
; NOTE: Part of an address can only be written with the byte masks of PTX 7.1.
; NOTE: 16 is the upper word of the simulator's address for @pool.
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx71 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel copy_second out:u32:1 | FileCheck %s

; CHECK: arg0: 67305985{{$}}
@pool = addrspace(1) global i64 0
@entry = addrspace(1) global { i32, i32 } { i32 ptrtoint (i64 addrspace(1)* @pool to i32), i32 67305985 }

define ptx_kernel void @copy_second(i32 addrspace(1)* %out) {
  %at = getelementptr { i32, i32 }, { i32, i32 } addrspace(1)* @entry, i64 0, i32 1
  %second = load volatile i32, i32 addrspace(1)* %at
  store i32 %second, i32 addrspace(1)* %out
  ret void
}
