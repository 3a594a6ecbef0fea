; From sm_90 on, PTX can add a pair of 16-bit integers. A subtraction was selected in the same way, although
; sub.s16x2 does not exist.
; BUG: https://github.com/JuliaGPU/CUDA.jl/issues/3036
; KIND: invalid-output
; AFFECTS: llvm >=18 <19
; SIGNATURE: Unexpected instruction types specified for 'sub'
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx80 %s -o %t.ptx
; RUN: ptxas -arch=sm_90 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel step buf:i16:3,50 buf:i16:5,8 out:i16:2 | FileCheck %s

; The first lane must not borrow from the second.
; CHECK: arg2: -2 42{{$}}
define ptx_kernel void @step(<2 x i16>* %to, <2 x i16>* %from, <2 x i16>* %out) {
  %end = load <2 x i16>, <2 x i16>* %to
  %start = load <2 x i16>, <2 x i16>* %from
  %difference = sub <2 x i16> %end, %start
  store <2 x i16> %difference, <2 x i16>* %out
  ret void
}
