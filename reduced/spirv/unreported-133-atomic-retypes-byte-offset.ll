; A pointer to bytes counted as having no type yet, so an atomic operation behind a bitcast gave it its own.
; An offset in bytes then counted whole words, or the access chain was invalid.
; BUG: unreported
; KIND: wrong-code
; AFFECTS: llvm >=19 <20
; SIGNATURE: arg0: 1 2 3 4 15{{ *$}}
; SIGNATURE: OpPtrAccessChain result type
; BREAKS: conformance/memory/spirv-O2/(atomicrmw|cmpxchg)\..*
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel add_to_second buf:u32:1,2,3,4,5 u32:0 | FileCheck %s

; CHECK: arg0: 1 12 3 4 5{{$}}
define spir_kernel void @add_to_second(ptr addrspace(1) %words, i32 %offset) {
  %first = getelementptr i8, ptr addrspace(1) %words, i32 %offset
  %second = getelementptr inbounds i8, ptr addrspace(1) %first, i32 4
  %word = bitcast ptr addrspace(1) %second to ptr addrspace(1)
  %old = atomicrmw add ptr addrspace(1) %word, i32 10 monotonic
  ret void
}
