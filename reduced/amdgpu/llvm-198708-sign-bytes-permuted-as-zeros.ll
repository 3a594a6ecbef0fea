; The search for the source of each byte took the bytes that an arithmetic shift fills with the sign for
; zeros, so an or with them became a v_perm_b32 of the other operand's bytes.
; BUG: https://github.com/llvm/llvm-project/pull/198708
; KIND: wrong-code
; AFFECTS: llvm >=18 <23, dpcpp
; SIGNATURE: arg2: 360451{{\b}}
; BREAKS: conformance/fold/hip-.*/bytes-of-(shl|and)-and-(ashr|sext)\.i32\.divergent
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim \
; RUN:   --kernel run u32:0x80030000 u32:5 out:i32:1 | FileCheck %s

; 0xffff8003 | 0x00050000.
; CHECK: arg2: -32765{{$}}
define i32 @join(i32 %a, i32 %b) noinline {
  %low = ashr i32 %a, 16
  %high = shl i32 %b, 16
  %both = or i32 %high, %low
  ret i32 %both
}

define amdgpu_kernel void @run(i32 %a, i32 %b, i32 addrspace(1)* %out) {
  %result = call i32 @join(i32 %a, i32 %b)
  store i32 %result, i32 addrspace(1)* %out
  ret void
}
