; llvm.exp has no lowering but a call to the C library, which NVPTX lacks.
; BUG: https://github.com/llvm/llvm-project/issues/175580
; KIND: rejects-valid
; AFFECTS: llvm, dpcpp
; SIGNATURE: no libcall available for fexp
; SIGNATURE: Undefined external symbol "expf"
; SIGNATURE: {{Cannot select: .*(fexp|ExternalSymbol'expf')}}
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -c -arch=sm_75 %t.ptx -o %t.cubin

declare float @llvm.exp.f32(float)

; CHECK: .func {{.*}}grow(
; CHECK: {{ex2|fma|call}}
define float @grow(float %t) {
  %r = call float @llvm.exp.f32(float %t)
  ret float %r
}
