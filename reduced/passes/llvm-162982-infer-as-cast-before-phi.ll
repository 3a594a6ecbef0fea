; When an assumption gave the address space of a phi's incoming pointer, InferAddressSpaces put the
; cast of that pointer in front of the phi rather than in the block that it comes from.
; BUG: https://github.com/llvm/llvm-project/issues/162982
; KIND: invalid-output
; AFFECTS: llvm >=20 <22
; SIGNATURE: PHI nodes not grouped at top of basic block!
; SIGNATURE-AND: phi ptr addrspace(1)
; REQUIRES: llvm-15+, opt-passes
; RUN: %opt -passes=infer-address-spaces %s -o %t.bc
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 %t.bc -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; CHECK: .func iota(
; CHECK: {{st(\.global)?\.[bu]32}}
target triple = "nvptx64-nvidia-cuda"
define void @iota(ptr %first, i32 %n) {
entry:
  %global = call i1 @llvm.nvvm.isspacep.global(ptr %first)
  call void @llvm.assume(i1 %global)
  br label %loop
loop:
  %p = phi ptr [%first, %entry], [%q, %loop]
  %i = phi i32 [0, %entry], [%next, %loop]
  store i32 %i, ptr %p
  %q = getelementptr i32, ptr %p, i64 1
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
declare i1 @llvm.nvvm.isspacep.global(ptr)
declare void @llvm.assume(i1)
