; The DWARF address class of a module's variable was global (5) unless its expression named another,
; whatever address space the variable was in. A debugger then read a shared one from the wrong memory.
; BUG: https://github.com/llvm/llvm-project/pull/122715
; KIND: invalid-output
; AFFECTS: llvm <21, dpcpp <2025
; SIGNATURE: .b8 5 // DW_AT_address_class
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; NVIDIA's ABI numbers shared memory 8.
; CHECK: .shared {{.*}} tile;
; CHECK: .b8 8 // DW_AT_address_class
@tile = addrspace(3) global i32 undef, !dbg !3

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, globals: !{!3},
                             nameTableKind: None)
!1 = !DIFile(filename: "tile.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIGlobalVariableExpression(var: !4, expr: !DIExpression())
!4 = distinct !DIGlobalVariable(name: "tile", scope: !0, file: !1, type: !5, isDefinition: true)
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
