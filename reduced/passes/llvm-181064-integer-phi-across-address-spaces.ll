; InstCombine turned a phi of integers back into a phi of pointers, and joined a global pointer to
; the flat ones with a bitcast, which cannot change the address space.
; BUG: https://github.com/llvm/llvm-project/pull/181064
; KIND: invalid-output
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: Invalid bitcast
; SIGNATURE-AND: bitcast ptr addrspace(1) %first to ptr
; SIGNATURE: {{Invalid bitcast\s+fatal error: error in backend: Broken module found}}
; SIGNATURE: Invalid cast!
; SIGNATURE-AND: Running pass "instcombine
; NOTE: The second signature is for DPC++, which does not print the instruction.
; REQUIRES: llvm-15+
; RUN: %opt -O2 %s -o %t.bc
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 %t.bc -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; CHECK: .func {{.*}} first_above(
; CHECK: {{ld(\.global)?\.[bus]32}}
target triple = "nvptx64-nvidia-cuda"
define i32 @first_above(ptr addrspace(1) %first, i32 %limit) {
entry:
  %start = ptrtoint ptr addrspace(1) %first to i64
  br label %loop
loop:
  %address = phi i64 [%start, %entry], [%next, %loop]
  %p = inttoptr i64 %address to ptr
  %v = load i32, ptr %p
  %q = getelementptr i32, ptr %p, i64 1
  %next = ptrtoint ptr %q to i64
  %above = icmp ugt i32 %v, %limit
  br i1 %above, label %exit, label %loop
exit:
  ret i32 %v
}
