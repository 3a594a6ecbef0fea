; llvm.scmp and llvm.ucmp are expanded to integer comparisons even if their operands are i1, which are
; Booleans in SPIR-V.
; BUG: unreported
; KIND: invalid-output
; AFFECTS: llvm, dpcpp
; SIGNATURE: Expected operands to be scalar or vector int: {{[SU]}}LessThan
; BREAKS: conformance/integer/spirv-O2/[su]cmp\.(v\d+)?i1\..*
; REQUIRES: llvm-20+
; NOTE: LLVM 19 cannot compile these intrinsics for SPIR-V at any width.
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel order_flags i32:-3 i32:4 out:i32:1 | FileCheck %s

; 0 is less than 1.
; CHECK: arg2: -1{{$}}
define spir_kernel void @order_flags(i32 %a, i32 %b, ptr addrspace(1) %out) {
  %first = icmp sgt i32 %a, 0
  %second = icmp sgt i32 %b, 0
  %order = call i32 @llvm.ucmp.i32.i1(i1 %first, i1 %second)
  store i32 %order, ptr addrspace(1) %out, align 4
  ret void
}
declare i32 @llvm.ucmp.i32.i1(i1, i1)
