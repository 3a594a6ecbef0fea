; A condition is computed before a loop and tested in every round, but its register was reused after the first
; test. That happens only if the block that computes it stands after the loop, so its live range was taken
; from the order of the blocks. (The cause is inferred from the output.)
; BUG: https://github.com/JuliaGPU/AMDGPU.jl/issues/672
; KIND: wrong-code
; AFFECTS: llvm >=15 <17
; SIGNATURE: arg0: 6{{\b}}
; BREAKS: conformance/control/hip-gfx1.*/loop-before-its-start\.i\d+\.uniform
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O2 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim --kernel count_cells out:i32:1 i64:1 i64:1 | FileCheck %s

; Rows and columns both run from -1 to 1.
; CHECK: arg0: 9{{$}}
define amdgpu_kernel void @count_cells(i32 addrspace(1)* %out, i64 %bottom, i64 %right) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %idle = icmp ne i32 %lane, 0
  br i1 %idle, label %exit, label %prepare
row:
  %y = phi i64 [ %y.next, %row.end ], [ %top, %prepare ]
  %above = phi i32 [ %total, %row.end ], [ 0, %prepare ]
  br i1 %empty, label %row.end, label %cell
cell:
  %x = phi i64 [ %x.next, %cell ], [ %left, %row ]
  %seen = phi i32 [ %seen.next, %cell ], [ %above, %row ]
  %seen.next = add i32 %seen, 1
  %x.next = add i64 %x, 1
  %last.cell = icmp eq i64 %x, %right
  br i1 %last.cell, label %row.end, label %cell
row.end:
  %total = phi i32 [ %above, %row ], [ %seen.next, %cell ]
  %y.next = add i64 %y, 1
  %last.row = icmp eq i64 %y, %bottom
  br i1 %last.row, label %report, label %row
report:
  store i32 %total, i32 addrspace(1)* %out
  br label %exit
exit:
  ret void
prepare:
  %top = sub i64 0, %bottom
  %left = sub i64 0, %right
  %empty = icmp slt i64 %right, %left
  br label %row
}

declare i32 @llvm.amdgcn.workitem.id.x()
