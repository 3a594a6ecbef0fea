; The maximum that propagates NaN had no lowering on processors without an instruction for it.
; BUG: https://github.com/JuliaGPU/AMDGPU.jl/issues/756
; KIND: crash
; AFFECTS: llvm <19, dpcpp <2025
; SIGNATURE: {{Cannot select: .*f64 = fmaximum}}
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s

declare double @llvm.maximum.f64(double, double)

; CHECK: <larger>:
; CHECK: {{v_(max|cmp)_.*f64}}
define double @larger(double %a, double %b) {
  %r = call double @llvm.maximum.f64(double %a, double %b)
  ret double %r
}
