; The extension of a loaded <8 x half> was folded into the load, which then put halves in float
; registers without converting them.
; BUG: https://github.com/llvm/llvm-project/pull/72672
; KIND: wrong-code
; AFFECTS: llvm <18
; SIGNATURE: {{ld\.global\.v4\.b16\s+\{%f\d+,}}
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_80 %t.ptx -o %t.cubin

; CHECK: .entry widen(
; CHECK-COUNT-8: cvt.f32.f16
define ptx_kernel void @widen(<8 x half> addrspace(1)* %in, <8 x float> addrspace(1)* %out) {
  %h = load <8 x half>, <8 x half> addrspace(1)* %in, align 16
  %f = fpext <8 x half> %h to <8 x float>
  store <8 x float> %f, <8 x float> addrspace(1)* %out, align 16
  ret void
}
