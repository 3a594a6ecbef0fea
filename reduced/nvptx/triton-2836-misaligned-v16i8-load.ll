; A load of sixteen bytes was made one load of four words, whatever its alignment.
; BUG: https://github.com/triton-lang/triton/issues/2836
; KIND: wrong-code
; AFFECTS: llvm >=18 <20, dpcpp <2025
; SIGNATURE: ld.global.v4.u32: misaligned: {{.*}} bytes at global address
; BREAKS: conformance/memory/cuda-.*/initialiser\.packed\.[\w.]+\.v16i8\..*
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel skip_a_byte buf:u8:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16 out:u8:16 | FileCheck %s

; CHECK: arg1: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16{{$}}
define ptx_kernel void @skip_a_byte(i8 addrspace(1)* %in, <16 x i8> addrspace(1)* %out) {
  %second = getelementptr i8, i8 addrspace(1)* %in, i32 1
  %at = bitcast i8 addrspace(1)* %second to <16 x i8> addrspace(1)*
  %bytes = load <16 x i8>, <16 x i8> addrspace(1)* %at, align 1
  store <16 x i8> %bytes, <16 x i8> addrspace(1)* %out
  ret void
}
