; A Boolean that goes round a loop is merged into its lane mask just before the instruction that sets the
; condition code for the branch, even if it is only computed after that. The next trip gets a stale value.
; BUG: https://github.com/llvm/llvm-project/pull/179267
; KIND: wrong-code
; AFFECTS: llvm, dpcpp
; SIGNATURE: arg1: 2{{ *$}}
; SIGNATURE: Virtual register defs don't dominate all uses
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim --kernel count_odd buf:u16:1,1,0,1,1 out:u32:1 u32:5 | FileCheck %s

; The loop is entered at its second half, and its last number is not counted.
; CHECK: arg1: 3{{$}}
define amdgpu_kernel void @count_odd(i16* %in, i32 addrspace(1)* %out, i32 %count) {
start:
  %skips = trunc i32 %count to i1
  br i1 %skips, label %read, label %tally
tally:
  %trip = phi i32 [0, %start], [%next, %read]
  %sum = phi i32 [0, %start], [%kept, %read]
  %was_odd = phi i1 [false, %start], [%is_odd, %read]
  %one = zext i1 %was_odd to i32
  %more = add i32 %sum, %one
  br label %read
read:
  %place = phi i32 [0, %start], [%trip, %tally]
  %kept = phi i32 [0, %start], [%more, %tally]
  %at = getelementptr i16, i16* %in, i32 %place
  %number = load i16, i16* %at
  %next = add i32 %place, 1
  %is_over = icmp eq i32 %next, %count
  %is_odd = trunc i16 %number to i1
  br i1 %is_over, label %end, label %tally
end:
  store i32 %kept, i32 addrspace(1)* %out
  ret void
}
