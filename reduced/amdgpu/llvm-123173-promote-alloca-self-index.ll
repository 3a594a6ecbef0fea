; Promotion of a private array to a vector remembered each access's index, and went on using one that
; was a load from the same array after it had erased that load.
; BUG: https://github.com/llvm/llvm-project/pull/123173
; KIND: crash
; AFFECTS: llvm <21, llvm >=22 <23, dpcpp <2025
; SIGNATURE: Invalid extractelement operands!
; SIGNATURE: Segmentation fault
; SIGNATURE-AND: {{Running pass '(Module Verifier|AMDGPU Promote Alloca[^']*)' on function '(@follow)?'}}
; SIGNATURE: I->use_empty()
; SIGNATURE-AND: AMDGPUPromoteAlloca
; REQUIRES: llvm-15+
; NOTE: Release 21 passes, and 22 fails again.
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s

; CHECK: <follow>:
; CHECK: {{(global|flat)_store_dword}}
define amdgpu_kernel void @follow(ptr addrspace(1) %o, <4 x i32> %init, i32 %i) {
  %perm = alloca [4 x i32], align 16, addrspace(5)
  store <4 x i32> %init, ptr addrspace(5) %perm
  %p = getelementptr [4 x i32], ptr addrspace(5) %perm, i32 0, i32 %i
  %j = load i32, ptr addrspace(5) %p
  %q = getelementptr [4 x i32], ptr addrspace(5) %perm, i32 0, i32 %j
  %r = load i32, ptr addrspace(5) %q
  store i32 %r, ptr addrspace(1) %o
  ret void
}
