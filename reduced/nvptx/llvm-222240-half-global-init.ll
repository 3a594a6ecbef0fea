; The printer of scalar initialisers has no case for half, and prints a double's 64 bits for a 16-bit
; variable.
; BUG: https://github.com/llvm/llvm-project/pull/222240
; KIND: wrong-code
; AFFECTS: llvm, dpcpp
; SIGNATURE: 2 bytes of a buffer are poison
; SIGNATURE: unsupported fp type
; BREAKS: conformance/memory/cuda-.*/initialiser\.plain\.\w+\.b?f16\..*
; NOTE: The ISA gives a double's literal no meaning as 16 bits, so the simulator makes it poison.
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel copy_out out:u16:1 | FileCheck %s

; 1.5 is 0x3E00.
; CHECK: arg0: 15872{{$}}
@gain = addrspace(1) global half 0xH3E00

define ptx_kernel void @copy_out(i16 addrspace(1)* %out) {
  %bits = load volatile i16, i16 addrspace(1)* bitcast (half addrspace(1)* @gain to i16 addrspace(1)*)
  store i16 %bits, i16 addrspace(1)* %out
  ret void
}
