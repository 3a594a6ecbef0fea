; Conversions of a bfloat were selected as instructions of sm_80 for any processor.
; BUG: unreported
; KIND: invalid-output
; AFFECTS: llvm >=17 <19
; SIGNATURE: Feature {{.*}} requires .target sm_80 or higher
; BREAKS: kernels/attention/cuda-sm_75-.*
; UNSUPPORTED: llvm && !llvm-17+
; NOTE: Those cannot read this input, or fail in another way (llvm-12.0.1, llvm-13.0.1, llvm-14.0.6, llvm-15.0.7, llvm-16.0.6).
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 -O2 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel widen buf:u16:16320 out:f32:1 | FileCheck %s

; CHECK: arg1: 1.5{{$}}
define ptx_kernel void @widen(bfloat* %in, float* %out) {
  %short = load volatile bfloat, bfloat* %in
  %wide = fpext bfloat %short to float
  store float %wide, float* %out
  ret void
}
