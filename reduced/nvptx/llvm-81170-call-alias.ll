; A call through an alias was not lowered as a direct call of a declared function, so it lacked the
; prototype that PTX then requires.
; BUG: https://github.com/llvm/llvm-project/pull/81170
; KIND: invalid-output
; AFFECTS: llvm <19
; SIGNATURE: requires call prototype
; REQUIRES: llvm-17+
; NOTE: Earlier releases support no alias at all.
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

@other_name = alias i32 (i32), i32 (i32)* @real_name
define i32 @real_name(i32 %n) {
  ret i32 %n
}

; CHECK: .func {{.*}}user(
; CHECK: st.param{{.*}}[func_retval0
define i32 @user() {
  %r = call i32 @other_name(i32 4)
  ret i32 %r
}
