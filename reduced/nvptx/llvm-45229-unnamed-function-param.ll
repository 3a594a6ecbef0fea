; An unnamed function's parameters were declared under its generated name, but loaded under its empty
; one.
; BUG: https://github.com/llvm/llvm-project/issues/45229
; KIND: invalid-output
; AFFECTS: llvm <17
; SIGNATURE: ptxas
; SIGNATURE-AND: {{Unknown symbol '_param_0'|instruction 'ld'}}
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

define internal i32 @0(i32 %n) {
  %sq = mul i32 %n, %n
  ret i32 %sq
}

; CHECK: .func {{.*}}square(
; CHECK: st.param{{.*}}[func_retval0
define i32 @square(i32 %n) {
  %r = call i32 @0(i32 %n)
  ret i32 %r
}
