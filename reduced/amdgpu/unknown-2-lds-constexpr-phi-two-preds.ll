; A phi gets the same constant LDS address from two blocks, and lowering expanded it for both in only
; one of them. (The cause is inferred from the verifier's message.)
; BUG: unknown
; KIND: crash
; AFFECTS: llvm >=13 <16
; SIGNATURE: Instruction does not dominate all uses!
; SIGNATURE-AND: %slot = phi
; NOTE: Probably what https://reviews.llvm.org/D133422 repaired; the link is not confirmed.
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O0 -filetype=obj %s -o %t.o
; RUN: llvm-readelf --notes %t.o | FileCheck %s

@cell = internal addrspace(3) global i32 undef, align 4

; CHECK: .group_segment_fixed_size: 4{{$}}
; CHECK: .name: either_way
define amdgpu_kernel void @either_way(i1 %log, i32 addrspace(1)* %trace) {
start:
  br i1 %log, label %note, label %write
note:
  store volatile i32 1, i32 addrspace(1)* %trace
  br label %write
write:
  %slot = phi i32* [ addrspacecast (i32 addrspace(3)* @cell to i32*), %note ],
                   [ addrspacecast (i32 addrspace(3)* @cell to i32*), %start ]
  store volatile i32 7, i32* %slot
  ret void
}
