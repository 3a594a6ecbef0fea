; A parameter of an empty type had no lowering: it was declared with zero bytes, which PTX does not
; allow, and from 17 stopped the compiler.
; BUG: https://github.com/llvm/llvm-project/pull/207057
; KIND: crash
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: Empty parameter types are not supported
; SIGNATURE: ptxas
; SIGNATURE-AND: incomplete array
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; CHECK: .func {{.*}}skip_tag(
; CHECK: ld.param
; CHECK: st.param{{.*}}[func_retval0
define i32 @skip_tag({} %tag, i32 %n) {
  ret i32 %n
}
