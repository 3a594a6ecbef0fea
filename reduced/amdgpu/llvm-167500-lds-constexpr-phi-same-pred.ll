; LDS lowering expanded a constant once for each entry of a phi, so two edges from one block got
; different values.
; BUG: https://github.com/llvm/llvm-project/issues/167500
; KIND: crash
; AFFECTS: llvm >=16 <22, dpcpp
; SIGNATURE: PHI node has multiple entries for the same basic block with different incoming values!
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O0 -filetype=obj %s -o %t.o
; RUN: llvm-readelf --notes %t.o | FileCheck %s

@cell = internal addrspace(3) global i32 undef, align 4

; CHECK: .group_segment_fixed_size: 4{{$}}
; CHECK: .name: pick
define amdgpu_kernel void @pick(i32 %mode, i32* %spill, i32 addrspace(1)* %trace) {
start:
  switch i32 %mode, label %other [ i32 3, label %write
                                   i32 9, label %write ]
other:
  store volatile i32 1, i32 addrspace(1)* %trace
  br label %write
write:
  %slot = phi i32* [ addrspacecast (i32 addrspace(3)* @cell to i32*), %start ],
                   [ addrspacecast (i32 addrspace(3)* @cell to i32*), %start ],
                   [ %spill, %other ]
  store volatile i32 7, i32* %slot
  ret void
}
