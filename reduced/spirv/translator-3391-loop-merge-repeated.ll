; The merge instruction of a loop with a hint is written more than once, if the block that the loop leaves to
; comes before it. The cause has not been worked out.
; BUG: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues/3391
; KIND: invalid-output
; AFFECTS: llvm-spirv, dpcpp >=2024
; SIGNATURE: Block {{.*}} is already a merge block for another header
; BREAKS: kernels/gemm/llvm-spirv-O3
; UNSUPPORTED: dpcpp-2022+ && !dpcpp-2024+
; NOTE: Those cannot read this input, or fail in another way (dpcpp-2022.0.1).
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv %t.bc -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel count_cells i32:3 i32:5 out:i32:1 | FileCheck %s

target triple = "spir64-unknown-unknown"

; CHECK: arg2: 15{{$}}
define spir_kernel void @count_cells(i32 %rows, i32 %columns, i32 addrspace(1)* %out) {
entry:
  br label %row

row:
  %y = phi i32 [ 0, %entry ], [ %y.next, %row.end ]
  %before = phi i32 [ 0, %entry ], [ %cells.next, %row.end ]
  br label %cell

row.end:
  %y.next = add i32 %y, 1
  %more.rows = icmp slt i32 %y.next, %rows
  br i1 %more.rows, label %row, label %done

cell:
  %x = phi i32 [ 0, %row ], [ %x.next, %cell ]
  %x.next = add i32 %x, 1
  %cells.next = add i32 %before, %x.next
  %more.cells = icmp slt i32 %x.next, %columns
  br i1 %more.cells, label %cell, label %row.end, !llvm.loop !0

done:
  store i32 %cells.next, i32 addrspace(1)* %out
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
