; The legaliser takes a truncated vector apart into truncations of its lanes, which were given their operands'
; SPIR-V types. What should be a Boolean stays an integer.
; BUG: https://github.com/llvm/llvm-project/pull/202717
; KIND: invalid-output
; AFFECTS: llvm >=22 <23
; SIGNATURE: Expected bool scalar or vector type as condition: Select
; SIGNATURE: Condition operand for OpBranchConditional must be of boolean type
; SIGNATURE: Expected both {{operands|objects}} to be of Result Type: {{Logical|Select}}
; SIGNATURE: Expected Component type to be equal to Result Type component type
; UNSUPPORTED: llvm && llvm-21+ && !llvm-22+, dpcpp-2025+ && !dpcpp-2026+
; NOTE: Those cannot read this input, or fail in another way (llvm-21.1.0, llvm-21.1.8, dpcpp-2025.3.2).
; REQUIRES: llvm-20+
; NOTE: On LLVM 19 the bug unreported-134 comes first.
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel parity out:u32:1 | FileCheck %s

; CHECK: arg0: 5{{$}}
define spir_kernel void @parity(ptr addrspace(1) %out) {
  %bits = trunc <3 x i32> <i32 11, i32 6, i32 4> to <3 x i1>
  %is_odd = call i1 @llvm.vector.reduce.add.v3i1(<3 x i1> %bits)
  %answer = select i1 %is_odd, i32 5, i32 9
  store i32 %answer, ptr addrspace(1) %out, align 4
  ret void
}
declare i1 @llvm.vector.reduce.add.v3i1(<3 x i1>)
