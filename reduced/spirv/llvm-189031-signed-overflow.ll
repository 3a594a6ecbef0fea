; Signed addition and subtraction with overflow were declared legal, although SPIR-V has no instruction
; for them and the selector had no expansion.
; BUG: https://github.com/llvm/llvm-project/pull/189031
; KIND: crash
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: cannot select: {{.*}} = G_S{{ADD|SUB}}O
; BREAKS: conformance/integer/spirv-O2/s(add|sub)\.with\.overflow\..*
; REQUIRES: llvm-20+
; NOTE: On LLVM 19 the bug llvm-108893 comes first.
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel checked_sum i32:2147483647 i32:1 out:i32:1 | FileCheck %s

; The sum overflows, so the kernel stores -1.
; CHECK: arg2: -1{{$}}
define spir_kernel void @checked_sum(i32 %a, i32 %b, ptr addrspace(1) %out) {
  %both = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %a, i32 %b)
  %sum = extractvalue { i32, i1 } %both, 0
  %overflows = extractvalue { i32, i1 } %both, 1
  %answer = select i1 %overflows, i32 -1, i32 %sum
  store i32 %answer, ptr addrspace(1) %out, align 4
  ret void
}
declare { i32, i1 } @llvm.sadd.with.overflow.i32(i32, i32)
