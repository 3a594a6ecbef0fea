; One constant LDS address feeds both operands of a store. Lowering rewrote only one use, so the array
; was allocated twice. (The cause is inferred from the output.)
; BUG: unknown
; KIND: wrong-code
; AFFECTS: llvm >=13 <14
; SIGNATURE: .group_segment_fixed_size: 512
; NOTE: Probably what https://reviews.llvm.org/D112717 repaired; the link is not confirmed.
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: llvm-readelf --notes %t.o | FileCheck %s

@tile = internal addrspace(3) global [64 x i32] undef, align 4

; CHECK: .group_segment_fixed_size: 256{{$}}
; CHECK: .name: link_to_self
define amdgpu_kernel void @link_to_self() {
  store volatile
    i64 ptrtoint (i32* getelementptr inbounds ([64 x i32],
      [64 x i32]* addrspacecast ([64 x i32] addrspace(3)* @tile to [64 x i32]*), i64 0, i64 5) to i64),
    i64* bitcast (i32* getelementptr inbounds ([64 x i32],
      [64 x i32]* addrspacecast ([64 x i32] addrspace(3)* @tile to [64 x i32]*), i64 0, i64 5) to i64*)
  ret void
}
