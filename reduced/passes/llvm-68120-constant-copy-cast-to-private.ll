; InstCombine replaced a private copy of a kernel argument by the argument, without looking past a
; cast to flat. The cast back to private became one from constant memory, which does not exist.
; BUG: https://github.com/llvm/llvm-project/issues/68120
; KIND: rejects-valid
; AFFECTS: llvm >=17 <19
; SIGNATURE: {{in function forward .*invalid addrspacecast}}
; REQUIRES: llvm-15+, opt-passes
; RUN: %opt -passes=instcombine %s -o %t.bc
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj %t.bc -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s

; The argument is copied to the stack before the call.
; CHECK: <forward>:
; CHECK: {{(buffer|scratch)_store}}
; CHECK: s_swappc_b64
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @forward(ptr addrspace(4) byref([8 x i32]) align 4 %arg) {
  %copy = alloca [8 x i32], align 4, addrspace(5)
  %flat = addrspacecast ptr addrspace(5) %copy to ptr
  %private = addrspacecast ptr %flat to ptr addrspace(5)
  call void @llvm.memcpy.p5.p4.i64(ptr addrspace(5) %copy, ptr addrspace(4) %arg, i64 32, i1 false)
  call void @use(ptr addrspace(5) byval([8 x i32]) align 4 %private)
  ret void
}
declare void @use(ptr addrspace(5) byval([8 x i32]) align 4)
declare void @llvm.memcpy.p5.p4.i64(ptr addrspace(5), ptr addrspace(4), i64, i1)
