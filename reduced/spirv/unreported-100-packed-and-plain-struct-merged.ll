; Two structs with the same members became one SPIR-V type, even if only one of them was packed. The other then
; lost its padding.
; BUG: unreported
; KIND: wrong-code
; AFFECTS: llvm >=20 <21
; SIGNATURE: arg1: 117440512{{ *$}}
; BREAKS: conformance/memory/spirv-O2/initialiser\.struct\..*
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel read_plain buf:u8:1,0,0,0,7,0,0,0 out:u32:1 | FileCheck %s

; CHECK: arg1: 7{{$}}
define spir_kernel void @read_packed(ptr addrspace(1) %record, ptr addrspace(1) %out) {
  %field = getelementptr <{ i8, i32 }>, ptr addrspace(1) %record, i32 0, i32 1
  %value = load i32, ptr addrspace(1) %field, align 1
  store i32 %value, ptr addrspace(1) %out, align 4
  ret void
}

define spir_kernel void @read_plain(ptr addrspace(1) %record, ptr addrspace(1) %out) {
  %field = getelementptr { i8, i32 }, ptr addrspace(1) %record, i32 0, i32 1
  %value = load i32, ptr addrspace(1) %field, align 1
  store i32 %value, ptr addrspace(1) %out, align 4
  ret void
}
