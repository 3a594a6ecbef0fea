; A parameter that is a vector of sub-byte elements is declared with the size of its packed bits, but
; is written and read with a byte or more for each element.
; BUG: unreported
; KIND: wrong-code
; AFFECTS: llvm >=14, dpcpp
; SIGNATURE: st.param{{.*}}: out of bounds
; SIGNATURE: Bad return value decomposition
; BREAKS: conformance/call/cuda-.*/call\.[\w-]+\.v\d+i[14]\..*
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel last_is_seven buf:u32:1,2,3,7 out:u32:1 | FileCheck %s

define internal i32 @last(<4 x i1> %flags) noinline {
  %flag = extractelement <4 x i1> %flags, i32 3
  %answer = zext i1 %flag to i32
  ret i32 %answer
}

; CHECK: arg1: 1{{$}}
define ptx_kernel void @last_is_seven(<4 x i32>* %in, i32* %out) {
  %values = load <4 x i32>, <4 x i32>* %in
  %flags = icmp eq <4 x i32> %values, <i32 7, i32 7, i32 7, i32 7>
  %answer = call i32 @last(<4 x i1> %flags)
  store i32 %answer, i32* %out
  ret void
}
