; The buffer for a global's initialiser had the type's size in memory, but a wide integer was written to
; it with its padding.
; BUG: unreported
; KIND: crash
; AFFECTS: llvm >=19 <21 with assertions
; SIGNATURE: (curpos + Num) <= size
; BREAKS: conformance/memory/cuda-.*/initialiser\.plain\.\w+\.i65\..*
; NOTE: The range ends where llvm-201184 begins, in which too few bytes are written.
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel copy_low out:u64:1 | FileCheck %s

; CHECK: arg0: 5{{$}}
@wide = addrspace(1) global i72 5

define ptx_kernel void @copy_low(i64 addrspace(1)* %out) {
  %at = bitcast i72 addrspace(1)* @wide to i64 addrspace(1)*
  %low = load volatile i64, i64 addrspace(1)* %at
  store i64 %low, i64 addrspace(1)* %out
  ret void
}
