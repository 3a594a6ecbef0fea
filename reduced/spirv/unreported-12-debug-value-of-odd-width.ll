; SROA describes three bytes of padding as an i24 in the debug information alone. The translator rejects
; the module for that type when it could drop the location, so -g breaks code that otherwise compiles.
; BUG: unreported
; KIND: rejects-valid
; AFFECTS: llvm-spirv >=15, dpcpp >=2024
; SIGNATURE: Invalid bit width in input: 24
; BREAKS: kernels/reduce/llvm-spirv-O2-g on dpcpp >=2024 <2025
; NOTE: Not validated, because of translator-3247-debug-function-declaration.
; REQUIRES: llvm-15+
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv %t.bc -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not='OpTypeInt 24'

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; CHECK: OpReturnValue
define spir_func i32 @one() !dbg !3 {
  call void @llvm.dbg.value(metadata i24 poison, metadata !5, metadata !DIExpression(DW_OP_LLVM_fragment, 8, 24)),
      !dbg !6
  ret i32 1, !dbg !6
}
declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "one.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "one", scope: !1, file: !1, type: !DISubroutineType(types: !{!4}),
                            spFlags: DISPFlagDefinition, unit: !0)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DILocalVariable(name: "word", scope: !3, file: !1, type: !4)
!6 = !DILocation(line: 1, scope: !3)
