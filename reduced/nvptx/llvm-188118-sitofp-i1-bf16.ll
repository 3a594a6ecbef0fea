; The pattern for a signed conversion of i1 to bfloat took a set bit for 1 and not for -1.
; BUG: https://github.com/llvm/llvm-project/pull/188118
; KIND: wrong-code
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: {{selp\.[bsu]32\s+%r\d+, 1, 0, %p\d+;}}
; SIGNATURE-AND: {{cvt\.rn\.bf16\.[su]32}}
; REQUIRES: llvm-17+
; NOTE: Earlier releases cannot convert any integer to bfloat.
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx78 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_90 %t.ptx -o %t.cubin

; A set bit is -1, as an integer or as the bfloat 0xBF80, or comes from a negation or sign extension.
; CHECK: .entry minus_one_if_odd(
; CHECK: {{, -1[,;]|0[xf]BF80|-16512|neg\.|bfe\.s|shr\.s}}
; CHECK: st.global
define ptx_kernel void @minus_one_if_odd(i32 %n, bfloat addrspace(1)* %out) {
  %flag = trunc i32 %n to i1
  %value = sitofp i1 %flag to bfloat
  store bfloat %value, bfloat addrspace(1)* %out
  ret void
}
