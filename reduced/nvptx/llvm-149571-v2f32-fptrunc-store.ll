; Once <2 x float> was a legal type, its narrowing was folded into a truncating store, which writes the
; first float's bits and converts nothing.
; BUG: https://github.com/llvm/llvm-project/pull/149571
; KIND: wrong-code
; AFFECTS: llvm >=21 <22, dpcpp
; SIGNATURE: {{st\.global\.b32\s+\[%rd\d+\], %rd\d+;}}
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_100 -mattr=+ptx87 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_100 %t.ptx -o %t.cubin

; CHECK: .entry narrow(
; CHECK: {{cvt\.rn\.bf16(x2)?\.f32}}
; CHECK: st.global
define ptx_kernel void @narrow(<2 x float> addrspace(1)* %in, <2 x bfloat> addrspace(1)* %out) {
  %wide = load <2 x float>, <2 x float> addrspace(1)* %in
  %short = fptrunc <2 x float> %wide to <2 x bfloat>
  store <2 x bfloat> %short, <2 x bfloat> addrspace(1)* %out
  ret void
}
