; The 64-bit product of two 24-bit values was computed as if it fitted in 32 bits, so its high word
; folded to zero. (The cause is inferred from the output.)
; BUG: https://github.com/ROCm/legacy-rocm-build/issues/1764
; KIND: wrong-code
; AFFECTS: llvm <14
; SIGNATURE: {{v_mov_b32_e32 v0, 0 .*\n(.*check:.*\n)*.*s_setpc_b64}}
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s

; The product has up to 48 bits.
; CHECK: <product_top>:
; CHECK: {{v_mul_hi_u32|v_mad_u64_u32}}
define i32 @product_top(i32 %a, i32 %b) {
  %a.24 = lshr i32 %a, 8
  %b.24 = lshr i32 %b, 8
  %x = zext i32 %a.24 to i64
  %y = zext i32 %b.24 to i64
  %m = mul i64 %x, %y
  %top = lshr i64 %m, 32
  %r = trunc i64 %top to i32
  ret i32 %r
}
