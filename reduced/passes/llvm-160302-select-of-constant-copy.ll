; InstCombine replaced a private copy of a constant table by the table, even in a select whose other
; pointer stays private, so that the two sides were in different address spaces.
; BUG: https://github.com/llvm/llvm-project/issues/160302
; KIND: crash
; AFFECTS: llvm >=21 <22, dpcpp >=2025.3
; SIGNATURE: Invalid operands for select instruction!
; REQUIRES: llvm-15+
; RUN: %opt -O2 %s -o %t.bc
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj %t.bc -o %t.o
; RUN: llvm-objdump -dr %t.o | FileCheck %s

; CHECK: <pick>:
; CHECK: R_AMDGPU_{{.*}} defaults
target triple = "amdgcn-amd-amdhsa"
@defaults = external addrspace(4) constant [8 x i32], align 4
define i32 @pick(i1 %default, ptr addrspace(5) %own, i32 %i, i32 %j) {
  %copy = alloca [8 x i32], align 4, addrspace(5)
  call void @llvm.memcpy.p5.p4.i64(ptr addrspace(5) %copy, ptr addrspace(4) @defaults, i64 32, i1 false)
  %a = getelementptr i32, ptr addrspace(5) %copy, i32 %i
  %b = getelementptr i32, ptr addrspace(5) %own, i32 %j
  %p = select i1 %default, ptr addrspace(5) %a, ptr addrspace(5) %b
  %v = load i32, ptr addrspace(5) %p
  ret i32 %v
}
declare void @llvm.memcpy.p5.p4.i64(ptr addrspace(5), ptr addrspace(4), i64, i1)
