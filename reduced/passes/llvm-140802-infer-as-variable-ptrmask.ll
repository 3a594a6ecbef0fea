; InferAddressSpaces cannot narrow a ptrmask with an unknown mask to a 32-bit LDS pointer, but it
; narrowed the GEP on top all the same and left it a null operand, on which the next pass crashed.
; BUG: https://github.com/llvm/llvm-project/pull/140802
; KIND: crash
; AFFECTS: llvm <21, dpcpp <2025
; SIGNATURE: Segmentation fault
; SIGNATURE-AND: Running pass 'Straight line strength reduction' on function '{{(@after_aligned)?}}'
; REQUIRES: llvm-15+
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2 -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s

; CHECK: <after_aligned>:
; CHECK: v_and
; CHECK: {{flat_load_dword|ds_read_b32}}
define i32 @after_aligned(ptr addrspace(3) %lds, i64 %mask) {
  %flat = addrspacecast ptr addrspace(3) %lds to ptr
  %aligned = call ptr @llvm.ptrmask.p0.i64(ptr %flat, i64 %mask)
  %next = getelementptr i32, ptr %aligned, i64 1
  %v = load i32, ptr %next
  ret i32 %v
}
declare ptr @llvm.ptrmask.p0.i64(ptr, i64)
