; If any function of a module took or returned an aggregate, the types of all its functions were told
; apart without what their pointers point to.
; BUG: unreported
; KIND: invalid-output
; AFFECTS: llvm >=19 <20
; SIGNATURE: OpFunctionParameter Result Type
; SIGNATURE-AND: does not match the OpTypeFunction parameter type
; BREAKS: conformance/integer/spirv-O2/.*
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel clear_byte buf:u8:5 | FileCheck %s

define spir_func { i32, i32 } @pair() {
  ret { i32, i32 } zeroinitializer
}

define spir_kernel void @clear_word(ptr addrspace(1) %out) {
  store i32 0, ptr addrspace(1) %out, align 4
  ret void
}

; CHECK: arg0: 0{{$}}
define spir_kernel void @clear_byte(ptr addrspace(1) %out) {
  store i8 0, ptr addrspace(1) %out, align 1
  ret void
}
