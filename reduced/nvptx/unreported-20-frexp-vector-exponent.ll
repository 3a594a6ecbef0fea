; When only the exponents of a vector frexp need splitting, the halves of the fractions are taken for
; them. (The cause is inferred from the output.)
; BUG: unreported
; KIND: crash
; AFFECTS: llvm, dpcpp
; SIGNATURE: Cannot select: {{.*}}i32 = any_extend
; SIGNATURE: Invalid type for split vector
; BREAKS: conformance/float/cuda-.*/frexp\.exponent\.v\d+b?f16\..*
; BREAKS: conformance/float/cuda-.*/frexp\.exponent\.v\d+f32\..* on llvm >=21 <22
; REQUIRES: llvm-17+
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel exponents buf:u16:0x4800,0x3400 out:i32:2 | FileCheck %s

; 8 is 0.5 * 2^4, and 0.25 is 0.5 * 2^-1.
; CHECK: arg1: 4 -1{{$}}
define ptx_kernel void @exponents(<2 x half>* %in, <2 x i32>* %out) {
  %values = load <2 x half>, <2 x half>* %in
  %parts = call { <2 x half>, <2 x i32> } @llvm.frexp.v2f16.v2i32(<2 x half> %values)
  %powers = extractvalue { <2 x half>, <2 x i32> } %parts, 1
  store <2 x i32> %powers, <2 x i32>* %out
  ret void
}
declare { <2 x half>, <2 x i32> } @llvm.frexp.v2f16.v2i32(<2 x half>)
