; The patterns for a signed conversion of i1 to half, float and double took a set bit for 1 and not for
; -1.
; BUG: https://github.com/llvm/llvm-project/pull/110866
; KIND: wrong-code
; AFFECTS: llvm <20, dpcpp <2025
; SIGNATURE: arg1: 1{{ *$}}
; BREAKS: conformance/fold/cuda-.*/f(16|32|64)-by-way-of-i1\..*
; BREAKS: conformance/convert/cuda-.*/sitofp\.(v\d+)?i1\.(v\d+)?f(16|32|64)\..*
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel minus_one_if_odd i32:1 out:f32:1 | FileCheck %s

; CHECK: arg1: -1{{$}}
define ptx_kernel void @minus_one_if_odd(i32 %n, float addrspace(1)* %out) {
  %flag = trunc i32 %n to i1
  %value = sitofp i1 %flag to float
  store float %value, float addrspace(1)* %out
  ret void
}
