; InstCombine does an operation in the type of its truncated result if that has enough digits for the operands.
; A half has more digits than a bfloat but less range, so a large bfloat became infinite first.
; BUG: unreported
; KIND: wrong-code
; AFFECTS: llvm >=17, dpcpp
; SIGNATURE: arg1: inf{{ *$}}
; BREAKS: fuzz/.*-opt-.*/fpext\.(v\d+)?bf16\.\w+\+f(add|sub|mul|div)\.\w+\+fptrunc\.\w+\.(v\d+)?f16
; UNSUPPORTED: llvm && !llvm-17+
; NOTE: Those cannot read this input, or fail in another way (llvm-16.0.6).
; RUN: %opt -mtriple=nvptx64-nvidia-cuda -O2 %s -o %t.bc
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 %t.bc -o %t.ptx
; RUN: ptxas -arch=sm_90 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel halve buf:bf16:98304 out:f16:1 | FileCheck %s

; Half of 98304 is exact in a half, though 98304 itself is too large for one.
; CHECK: arg1: 49152{{$}}
define ptx_kernel void @halve(bfloat* %in, half* %out) {
  %short = load bfloat, bfloat* %in
  %wide = fpext bfloat %short to float
  %product = fmul float %wide, 0.5
  %narrow = fptrunc float %product to half
  store half %narrow, half* %out
  ret void
}
