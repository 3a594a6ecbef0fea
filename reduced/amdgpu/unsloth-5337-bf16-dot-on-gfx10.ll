; The bf16 dot product of gfx11 is not diagnosed on a gfx10 processor, and instruction selection aborts. The
; processor lacks the instruction, so what is right is an error that says so.
; BUG: https://github.com/unslothai/unsloth/issues/5337
; KIND: crash
; AFFECTS: llvm >=19, dpcpp
; SIGNATURE: Cannot select: intrinsic %llvm.amdgcn.fdot2.bf16.bf16
; REQUIRES: llvm-19+
; RUN: not %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1032 %s -o %t.s 2>&1 | FileCheck %s --implicit-check-not='Cannot select'

; CHECK: error
declare bfloat @llvm.amdgcn.fdot2.bf16.bf16(<2 x bfloat>, <2 x bfloat>, bfloat)

define amdgpu_kernel void @dot(ptr addrspace(1) %out, <2 x bfloat> %a, <2 x bfloat> %b, bfloat %bias) {
  %r = call bfloat @llvm.amdgcn.fdot2.bf16.bf16(<2 x bfloat> %a, <2 x bfloat> %b, bfloat %bias)
  store bfloat %r, ptr addrspace(1) %out, align 2
  ret void
}
