; An unsigned widening multiply of values that fit in 24 signed bits was given to the signed 24-bit
; instructions, whose high half differs.
; BUG: https://github.com/llvm/llvm-project/pull/106977
; KIND: wrong-code
; AFFECTS: llvm >=14 <19, dpcpp <2025
; SIGNATURE: v_mul_hi_i32_i24
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s --implicit-check-not=v_mul_hi_i32

; For a = b = -1 the high word is 0xfffffffe; a signed multiply gives 0.
; CHECK: <wide_product>:
; CHECK: {{v_mul_hi_u32|v_mad_u64_u32}}
define i64 @wide_product(i32 %a, i32 %b) {
  %a.up = shl i32 %a, 12
  %a.20 = ashr i32 %a.up, 12
  %b.up = shl i32 %b, 12
  %b.20 = ashr i32 %b.up, 12
  %x = zext i32 %a.20 to i64
  %y = zext i32 %b.20 to i64
  %m = mul i64 %x, %y
  ret i64 %m
}
