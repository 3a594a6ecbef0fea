; A conversion from floating point to i1 was lowered as a test for zero, the inverse of the right
; answer.
; BUG: https://github.com/llvm/llvm-project/pull/200718
; KIND: wrong-code
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: {{setp\.eq\.[bsu]32\s+%p\d+, %r\d+, 0;}}
; SIGNATURE-AND: {{selp\.b32\s+%r\d+, 11, 22,}}
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; 0.0 gives 22 and 1.0 gives 11, so 11 must not be what a test for zero selects.
; CHECK: .entry gate(
; CHECK-NOT: {{setp\.eq\.[bsuf]32[^;]*, (0|0f00000000);(.|[[:space:]])*selp[^;]*, 11, 22,}}
; CHECK: st.global
define ptx_kernel void @gate(float %level, i32 addrspace(1)* %out) {
  %on = fptoui float %level to i1
  %code = select i1 %on, i32 11, i32 22
  store i32 %code, i32 addrspace(1)* %out
  ret void
}
