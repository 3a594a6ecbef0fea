; Unless its compile unit opts out, as clang's do, a module gets a .debug_pubnames section whose length
; is a difference of labels. That needs PTX 7.5, which is later than the module declares.
; BUG: https://github.com/JuliaGPU/CUDAnative.jl/pull/429
; KIND: invalid-output
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: Feature 'labels1 - labels2 expression in .section' requires PTX ISA .version 7.5 or later
; NOTE: The report's ptxas predates PTX 7.5, and calls the same line a syntax error.
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; CHECK: .func named()
; CHECK: .section .debug_info
define void @named() !dbg !3 {
  ret void, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "named.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "named", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocation(line: 2, scope: !3)
