; An unsigned bit-field extract was dropped if its input had enough sign bits, where it needs leading
; zeros.
; BUG: https://github.com/llvm/llvm-project/pull/216310
; KIND: wrong-code
; AFFECTS: llvm, dpcpp
; SIGNATURE: {{v_ashrrev_i32_e32 v0, 28, v0.*\n(.*check:.*\n)*.*s_setpc_b64}}
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s

declare i32 @llvm.amdgcn.ubfe.i32(i32, i32, i32)

; For -1 the result is 0xff, so something must clear the upper bits.
; CHECK: <top_nibble_as_byte>:
; CHECK: {{v_bfe_u32|v_and_b32|v_lshrrev_b32|v_perm_b32|BYTE_0}}
define i32 @top_nibble_as_byte(i32 %word) {
  %nibble = ashr i32 %word, 28
  %byte = call i32 @llvm.amdgcn.ubfe.i32(i32 %nibble, i32 0, i32 8)
  ret i32 %byte
}
