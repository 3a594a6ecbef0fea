; A variable whose location changes gets a list in .debug_loc, under a label. Labels in a section need
; PTX 7.0, but the back end writes them into a module that declares an earlier version.
; BUG: https://github.com/llvm/llvm-project/issues/112998
; KIND: invalid-output
; AFFECTS: llvm >=20, dpcpp >=2025.3
; SIGNATURE: Feature 'Defining labels in .section' requires PTX ISA .version 7.0 or later
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; CHECK: .func count(
; CHECK: .section .debug_info
define void @count(i32* %out) !dbg !3 {
  call void @llvm.dbg.value(metadata i32 1, metadata !6, metadata !DIExpression()), !dbg !5
  store volatile i32 1, i32* %out, !dbg !5
  call void @llvm.dbg.value(metadata i32 2, metadata !6, metadata !DIExpression()), !dbg !5
  store volatile i32 2, i32* %out, !dbg !5
  ret void, !dbg !5
}
declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, nameTableKind: None)
!1 = !DIFile(filename: "count.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "count", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocation(line: 2, scope: !3)
!6 = !DILocalVariable(name: "step", scope: !3, type: !7)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
