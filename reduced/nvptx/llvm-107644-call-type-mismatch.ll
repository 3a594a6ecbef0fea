; A call whose type differs from its callee's was emitted as a direct call, and PTX requires the two to
; agree.
; BUG: https://github.com/llvm/llvm-project/pull/107644
; KIND: invalid-output
; AFFECTS: llvm <20, dpcpp <2025
; SIGNATURE: Type of argument does not match formal parameter
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -c -arch=sm_75 %t.ptx -o %t.cubin

declare { i32, i32 } @two_words()

; CHECK: .func {{.*}}as_one_word(
; CHECK: call
define i64 @as_one_word() {
  %r = call i64 bitcast ({ i32, i32 } ()* @two_words to i64 ()*)()
  ret i64 %r
}
