; An unsigned division was done in single precision if its operands had many sign bits, which a number
; near 2^32 has too.
; BUG: https://github.com/llvm/llvm-project/issues/194829
; KIND: wrong-code
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: v_trunc_f32
; SIGNATURE-AND: v_cvt_f32_u32
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O0 -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s

; Every quotient is above 2^24, which single precision cannot hold: integers must refine it.
; CHECK: <near_max_over_byte>:
; CHECK: {{v_mul_hi_u32|v_mad_u64_u32|_f64}}
define i32 @near_max_over_byte(i32 %a, i32 %b) {
  %n = or i32 %a, -256
  %byte = and i32 %b, 255
  %d = or i32 %byte, 1
  %q = udiv i32 %n, %d
  ret i32 %q
}
