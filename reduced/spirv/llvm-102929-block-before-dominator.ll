; Blocks were written in the order that they had in the compiler, although SPIR-V wants each after its
; dominators.
; BUG: https://github.com/llvm/llvm-project/pull/102929
; KIND: invalid-output
; AFFECTS: llvm >=19 <20
; SIGNATURE: appears in the binary before its dominator
; SIGNATURE: ID '{{.*}}' has not been defined
; BREAKS: kernels/(nonbonded|reduce|transport|vertex)/spirv-O[23].*
; BREAKS: conformance/control/spirv-O2/loop-before-its-start\..*
; RUN: %llc -O0 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel successor i32:8 out:i32:1 | FileCheck %s

; CHECK: arg1: 9{{$}}
define spir_kernel void @successor(i32 %n, ptr addrspace(1) %out) {
first:
  br label %second
third:
  store i32 %next, ptr addrspace(1) %out, align 4
  ret void
second:
  %next = add i32 %n, 1
  br label %third
}
