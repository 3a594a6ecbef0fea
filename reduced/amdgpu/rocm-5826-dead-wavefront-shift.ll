; At -O0 a branch that is meant for older processors is not removed, and its wavefront shift is refused on gfx10
; and later. (That the report's shift sits in a dead branch is inferred.)
; BUG: https://github.com/ROCm/ROCm/issues/5826
; KIND: crash
; AFFECTS: llvm, dpcpp
; SIGNATURE: Illegal instruction detected: Invalid dpp_ctrl value: wavefront shifts are not supported on GFX10+
; RUN: %llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim --kernel from_neighbour out:u32:1 | FileCheck %s

; CHECK: arg0: 0{{$}}
@generation = internal addrspace(4) constant i32 11

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)

define amdgpu_kernel void @from_neighbour(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %generation = load i32, ptr addrspace(4) @generation, align 4
  %old = icmp ult i32 %generation, 10
  br i1 %old, label %shift, label %done

shift:
  %left = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %lane, i32 312, i32 15, i32 15, i1 false)
  br label %done

done:
  %r = phi i32 [ %lane, %entry ], [ %left, %shift ]
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}
