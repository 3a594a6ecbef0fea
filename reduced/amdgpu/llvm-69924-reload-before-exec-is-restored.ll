; At -O0, vector registers were reloaded where two paths meet before the execution mask was restored, so
; the lanes that had skipped the branch kept what the registers held.
; BUG: https://github.com/llvm/llvm-project/pull/69924
; KIND: wrong-code
; AFFECTS: llvm >=16 <18
; SIGNATURE: global_store_dword {{.*}}: out of bounds
; NOTE: In the kernels, the stale lanes hold addresses, the bounds of loops and values.
; SIGNATURE: {{flat_(load|store)_\w+.*}}: out of bounds
; SIGNATURE: the step limit of {{\d+}} instructions in a block was reached
; SIGNATURE: {{reduce_\w+ of \d+}}: wrong value
; BREAKS: kernels/(attention|crypto|fft|nonbonded|reduce|scan|sort|spmv|transport|vertex)/hip-gfx90a-O0
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O0 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim \
; RUN:   --kernel after_branch --block 2 out:u32:2 out:u32:1 | FileCheck %s

declare i32 @llvm.amdgcn.workitem.id.x()

; Every lane stores 100 more than its number, whether or not it took the branch.
; CHECK: arg0: 100 101{{$}}
define amdgpu_kernel void @after_branch(i32 addrspace(1)* %out, i32 addrspace(1)* %flag) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %kept = add i32 %lane, 100
  %is_first = icmp eq i32 %lane, 0
  br i1 %is_first, label %first, label %all

first:
  store i32 1, i32 addrspace(1)* %flag
  br label %all

all:
  %own = getelementptr i32, i32 addrspace(1)* %out, i32 %lane
  store i32 %kept, i32 addrspace(1)* %own
  ret void
}
