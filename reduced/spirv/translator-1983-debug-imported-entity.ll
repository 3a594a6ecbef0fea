; The translator gives DebugImportedEntity one operand too many, a zero where the source belongs. Any
; using-declaration brings this out, so it spoils most C++ and SYCL compiled with -g.
; BUG: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/pull/1983
; KIND: invalid-output
; AFFECTS: llvm-spirv, dpcpp
; SIGNATURE: {{error: (line )?\d+: Id is 0}}
; NOTE: The report's fix is for NonSemantic debug info, and leaves the default, OpenCL.DebugInfo.100.
; REQUIRES: llvm-15+
; BREAKS: kernels/nonbonded/llvm-spirv-O2-g on llvm-spirv >=19
; BREAKS: kernels/(fft|nonbonded|vertex)/llvm-spirv-O2-g on dpcpp >=2025
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv %t.bc -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s

; CHECK: [[SOURCE:%[^ ]+]] = OpExtInst {{.*}} DebugSource
; CHECK: DebugImportedEntity {{%[^ ]+}} ImportedDeclaration [[SOURCE]]
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, imports: !{!3})
!1 = !DIFile(filename: "using.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !0, entity: !4, file: !1, line: 2)
!4 = !DIDerivedType(tag: DW_TAG_typedef, name: "Index", scope: !0, file: !1, line: 1, baseType: !5)
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
