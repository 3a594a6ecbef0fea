; DebugFunction's last operand, the declaration, is optional. For a function that has none the
; translator writes DebugInfoNone there instead of leaving it out.
; BUG: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues/3247
; KIND: invalid-output
; AFFECTS: llvm-spirv, dpcpp
; SIGNATURE: {{DebugFunction .* %one %\d+}}
; SIGNATURE-AND: DebugInfoNone
; SIGNATURE: DebugFunction: expected operand Declaration must be a result id of DebugFunctionDeclaration
; NOTE: The language and the return type keep clear of other faults in the translator's debug info.
; REQUIRES: llvm-15+
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv %t.bc -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: spirv-val %t.spv

; The function itself is the last operand.
; CHECK: DebugFunction {{.*}} %one{{$}}
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"
define spir_func i32 @one() !dbg !3 {
  ret i32 1, !dbg !6
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "one.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "one", scope: !1, file: !1, line: 1, type: !4,
                            spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{!5})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocation(line: 1, scope: !3)
