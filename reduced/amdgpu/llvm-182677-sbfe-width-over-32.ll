; The sign bits of a bit-field extract were counted from its whole width operand, of which the hardware
; reads five bits, so a later sign extension looked redundant.
; BUG: https://github.com/llvm/llvm-project/issues/182677
; KIND: wrong-code
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: {{v_bfe_i32 v0, v0, v1, 52.*\n(.*check:.*\n)*.*s_setpc_b64}}
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s

declare i32 @llvm.amdgcn.sbfe.i32(i32, i32, i32)

; The result is a sign-extended byte, so something must narrow the field to 8 bits.
; CHECK: <field_then_byte>:
; CHECK: {{v_bfe_i32 .*, 8 |sext\(.*BYTE_0|v_ashrrev_i32.* 24,}}
define i32 @field_then_byte(i32 %word, i32 %at) {
  %field = call i32 @llvm.amdgcn.sbfe.i32(i32 %word, i32 %at, i32 52)
  %byte = call i32 @llvm.amdgcn.sbfe.i32(i32 %field, i32 0, i32 8)
  ret i32 %byte
}
