; Before instruction selection, an unsigned division was narrowed if its operands had many sign bits,
; which a number near 2^32 has too.
; BUG: https://github.com/llvm/llvm-project/pull/119325
; KIND: wrong-code
; AFFECTS: llvm <20, dpcpp <2025
; SIGNATURE: arg2: 4{{ *$}}
; BREAKS: conformance/fold/hip-.*/u(div|rem)-of-(sext|ashr)(\d+|-(v2)?i32)\..*
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim --kernel run u32:0xffff u32:0x7fff out:u32:1 | FileCheck %s

; 0xffffffff / 32767.
; CHECK: arg2: 131076{{$}}
define i32 @quotient(i32 %a, i32 %b) noinline {
  %a.high = shl i32 %a, 16
  %n = ashr i32 %a.high, 16
  %b.high = shl i32 %b, 16
  %d = ashr i32 %b.high, 16
  %q = udiv i32 %n, %d
  ret i32 %q
}

define amdgpu_kernel void @run(i32 %a, i32 %b, i32 addrspace(1)* %out) {
  %result = call i32 @quotient(i32 %a, i32 %b)
  store i32 %result, i32 addrspace(1)* %out
  ret void
}
