; The back end could not remove a branch, which hoisting out of a loop needs in order to split an edge. It
; expands a memset of a variable byte to such a loop.
; BUG: https://github.com/llvm/llvm-project/pull/110653
; KIND: crash
; AFFECTS: llvm >=19 <20
; SIGNATURE: Branch removal not supported
; BREAKS: conformance/memory/spirv-O2/memset\..*
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel fill u8:7 u32:3 buf:u8:1,1,1,1 | FileCheck %s

; CHECK: arg2: 7 7 7 1{{$}}
define spir_kernel void @fill(i8 %byte, i32 %count, ptr addrspace(1) %out) {
  call void @llvm.memset.p1.i32(ptr addrspace(1) %out, i8 %byte, i32 %count, i1 false)
  ret void
}
declare void @llvm.memset.p1.i32(ptr addrspace(1), i8, i32, i1)
