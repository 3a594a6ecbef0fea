; The initialiser of a vector of sub-byte elements was written a byte to an element, into a buffer
; sized for the packed bits.
; BUG: https://github.com/llvm/llvm-project/pull/183628
; KIND: wrong-code
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: arg0: 1283{{\b}}
; SIGNATURE: (curpos + Num) <= size
; BREAKS: conformance/memory/cuda-.*/initialiser\.\w+\.\w+\.v\d+i(1|4)\..*
; REQUIRES: llvm-14+
; NOTE: Earlier releases corrupt their heap on this input, differently from run to run. So do later
; NOTE: ones on a longer vector, which is https://github.com/llvm/llvm-project/issues/64056.
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel copy_out out:u16:1 | FileCheck %s

; Two elements to a byte: 0x1753.
; CHECK: arg0: 5971{{$}}
@nibbles = addrspace(1) global <4 x i4> <i4 3, i4 5, i4 7, i4 1>

define ptx_kernel void @copy_out(i16 addrspace(1)* %out) {
  %bits = load volatile i16, i16 addrspace(1)* bitcast (<4 x i4> addrspace(1)* @nibbles to i16 addrspace(1)*)
  store i16 %bits, i16 addrspace(1)* %out
  ret void
}
