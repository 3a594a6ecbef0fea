; Where a switch at the end of a loop chooses among values, one of its cases gets a block that is written before
; the loop, and so before the switch that dominates it. The cause has not been worked out.
; BUG: unreported
; KIND: invalid-output
; AFFECTS: dpcpp >=2025
; SIGNATURE: Block {{.*}} appears in the binary before its dominator
; BREAKS: kernels/stencil/spirv-O3
; RUN: %llc -O3 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel weigh i32:4 out:i32:1 | FileCheck %s

; The weights are 1, 10, 100 and 100, and the last is stored.
; CHECK: arg1: 100{{$}}
define spir_kernel void @weigh(i32 %count, ptr addrspace(1) %out) {
entry:
  br label %head

head:
  %i = phi i32 [ 1, %entry ], [ %following, %join ]
  %weight = phi i32 [ 1, %entry ], [ %chosen, %join ]
  store volatile i32 %i, ptr addrspace(1) %out
  %next = add i32 %i, 1
  %goes_on = icmp ult i32 %i, %count
  br i1 %goes_on, label %choose, label %done

done:
  store volatile i32 %weight, ptr addrspace(1) %out
  ret void

choose:
  switch i32 %i, label %far [
    i32 1, label %join
    i32 0, label %nearest
  ]

far:
  br label %join

nearest:
  br label %join

join:
  %following = phi i32 [ %next, %far ], [ 2, %choose ], [ 1, %nearest ]
  %chosen = phi i32 [ 100, %far ], [ 10, %choose ], [ 1, %nearest ]
  br label %head
}
