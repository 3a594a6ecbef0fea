; A select of four bytes takes its condition apart with 32-bit indices, where the DAG's have 64 bits. If
; its arms are 1 and 0, a later combine makes one of them the index of a subvector.
; BUG: unreported
; KIND: crash
; AFFECTS: llvm >=19 with assertions
; SIGNATURE: Constant index for EXTRACT_SUBVECTOR has an invalid size
; BREAKS: conformance/(integer|float)/cuda-.*/([if]cmp\.\w+|\w+\.with\.overflow\.flag)\.v4\w+\..*
; BREAKS: conformance/\w+/cuda-.*/.*\.v4i1\.\w+
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel flags buf:u8:0,7,0,9 out:u8:4 | FileCheck %s

; CHECK: arg1: 0 1 0 1{{$}}
define ptx_kernel void @flags(<4 x i8> addrspace(1)* %in, <4 x i8> addrspace(1)* %out) {
  %bytes = load <4 x i8>, <4 x i8> addrspace(1)* %in
  %is_set = icmp ne <4 x i8> %bytes, zeroinitializer
  %flags = select <4 x i1> %is_set, <4 x i8> <i8 1, i8 1, i8 1, i8 1>, <4 x i8> zeroinitializer
  store <4 x i8> %flags, <4 x i8> addrspace(1)* %out
  ret void
}
