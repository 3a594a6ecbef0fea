; A function that returns an empty struct was declared with a result of zero bytes, which PTX does not
; allow.
; BUG: https://github.com/exaloop/codon/issues/847
; KIND: invalid-output
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: ptxas
; SIGNATURE-AND: incomplete array
; NOTE: The change that repaired llvm-207057, for parameters, covers results too.
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; CHECK: .func {{.*}}mark(
; CHECK: {{st(\.global)?\.[bu]32}}
define {} @mark(i32* %p) {
  store i32 1, i32* %p
  ret {} zeroinitializer
}
