; A store that truncates a vector in one register to a vector of bits counts as legal. It becomes a store of
; the register's lowest byte, so the bits of the other lanes are lost.
; BUG: unreported
; KIND: wrong-code
; AFFECTS: llvm >=18, dpcpp
; SIGNATURE: arg1: 1{{ *$}}
; SIGNATURE: Should only be a truncating store, not extending!
; BREAKS: fuzz/cuda-.*/(.*\+)?trunc\.v\d+i\d+\.v[24]i1\+(bitcast\.[\w.]+\+)?(exchange|store|load)\..*
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel low_bits buf:u8:1,0,3,5 out:u8:1 | FileCheck %s

; Bits 0, 2 and 3.
; CHECK: arg1: 13{{$}}
define ptx_kernel void @low_bits(<4 x i8>* %in, i8* %out) {
  %bytes = load <4 x i8>, <4 x i8>* %in
  %bits = trunc <4 x i8> %bytes to <4 x i1>
  %place = bitcast i8* %out to <4 x i1>*
  store <4 x i1> %bits, <4 x i1>* %place
  ret void
}
