; llvm.maximum was selected as max.NaN for every type and processor, though PTX has that modifier only for
; floats of up to 32 bits, and only from sm_80 on.
; BUG: https://github.com/JuliaGPU/CUDA.jl/issues/2886
; KIND: invalid-output
; AFFECTS: llvm >=14 <19, dpcpp <2025
; SIGNATURE: Illegal modifier '.NaN' for instruction 'max'
; REQUIRES: llvm-14+
; NOTE: Earlier releases cannot select llvm.maximum at all.
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_80 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel larger f64:-4 f64:2.5 out:f64:1 | FileCheck %s
; RUN: %assay exec %t.ptx --device ptx-sim --kernel larger f64:nan f64:2.5 zero:f64:1 | FileCheck %s --check-prefix=NAN

; CHECK: arg2: 2.5{{$}}
; NAN: arg2: {{-?}}nan{{$}}
define ptx_kernel void @larger(double %a, double %b, double* %out) {
  %most = call double @llvm.maximum.f64(double %a, double %b)
  store double %most, double* %out
  ret void
}

declare double @llvm.maximum.f64(double, double)
