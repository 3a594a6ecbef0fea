; An instruction that reads parts of registers (SDWA) was commuted without exchanging the choices of part, so
; MachineCSE took the upper half of y plus the lower of x for a repeat of the upper of x plus the lower of y.
; BUG: https://github.com/llvm/llvm-project/pull/106920
; KIND: wrong-code
; AFFECTS: llvm <20, dpcpp <2025
; SIGNATURE: arg2: {{(21 21|12 12) *$}}
; BREAKS: conformance/fold/hip-gfx(9|10).*/twin-\w+-of-(crossed-lanes|reversed)\.v(4i8|2i16|2f16)\..*
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim --kernel run u32:0x10002 u32:0xa0014 out:i16:2 | FileCheck %s

; 1 + 20, and 10 + 2.
; CHECK: arg2: 21 12{{$}}
define void @crossed_sums(i32 %x, i32 %y, i16 addrspace(1)* %out) noinline {
  %x.shifted = lshr i32 %x, 16
  %y.shifted = lshr i32 %y, 16
  %x.upper = trunc i32 %x.shifted to i16
  %y.upper = trunc i32 %y.shifted to i16
  %x.lower = trunc i32 %x to i16
  %y.lower = trunc i32 %y to i16
  %one = add i16 %x.upper, %y.lower
  %other = add i16 %y.upper, %x.lower
  %second = getelementptr i16, i16 addrspace(1)* %out, i32 1
  store volatile i16 %one, i16 addrspace(1)* %out
  store volatile i16 %other, i16 addrspace(1)* %second
  ret void
}

define amdgpu_kernel void @run(i32 %x, i32 %y, i16 addrspace(1)* %out) {
  call void @crossed_sums(i32 %x, i32 %y, i16 addrspace(1)* %out)
  ret void
}
