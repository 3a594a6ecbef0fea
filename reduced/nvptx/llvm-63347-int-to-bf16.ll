; No pattern converted an integer to bfloat, although sm_90 has the instruction.
; BUG: https://github.com/llvm/llvm-project/issues/63347
; KIND: crash
; AFFECTS: llvm <17
; SIGNATURE: {{Cannot select: .*bf16 = sint_to_fp}}
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx78 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_90 %t.ptx -o %t.cubin

; CHECK: .func {{.*}}to_brain(
; CHECK: {{cvt\.rn\.(bf16|f32)\.s(16|32)}}
define bfloat @to_brain(i16 %n) {
  %r = sitofp i16 %n to bfloat
  ret bfloat %r
}
