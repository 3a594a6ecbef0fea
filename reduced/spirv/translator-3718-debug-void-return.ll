; For a function that returns nothing, the translator gave DebugTypeFunction the return type
; DebugInfoNone, where OpTypeVoid belongs. Every kernel is such a function.
; BUG: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/pull/3718
; KIND: invalid-output
; AFFECTS: llvm-spirv >=15, dpcpp >=2024
; SIGNATURE: DebugTypeFunction: expected operand Return Type is not a valid debug type
; BREAKS: kernels/mathlib/llvm-spirv-O2-g on llvm-spirv >=15
; NOTE: The lone type, the language and the checksum keep clear of other faults in the debug info.
; REQUIRES: llvm-15+
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv %t.bc -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

define spir_kernel void @idle() {
  ret void
}

; CHECK: DebugTypeFunction None %void{{$}}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3, !4}
!0 = distinct !DICompileUnit(language: DW_LANG_C89, file: !1, emissionKind: FullDebug, retainedTypes: !{!2})
!1 = !DIFile(filename: "idle.c", directory: "/", checksumkind: CSK_MD5, checksum: "00000000000000000000000000000000")
!2 = !DISubroutineType(types: !{null})
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 2, !"Dwarf Version", i32 4}
