; The load/store vectoriser merges two adjacent loads although the address of one is computed from the
; value of the other, then follows the resulting cycle for ever.
; BUG: https://github.com/llvm/llvm-project/issues/37865
; KIND: hang
; AFFECTS: llvm >=17, dpcpp
; SIGNATURE: killed at the time limit
; SIGNATURE: killed at the memory limit
; SIGNATURE: Unexpected cycle while re-ordering instructions
; TIMEOUT: 3
; MEMORY: 400
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s

; CHECK: <row_sum>:
; CHECK: {{(global|flat)_load_dword}}
define i32 @row_sum([2 x i32] addrspace(1)* %rows) {
  %hi.p = getelementptr inbounds [2 x i32], [2 x i32] addrspace(1)* %rows, i64 0, i64 1
  %hi = load i32, i32 addrspace(1)* %hi.p, align 4
  %wide = zext i32 %hi to i64
  %row = lshr i64 %wide, 32
  %lo.p = getelementptr inbounds [2 x i32], [2 x i32] addrspace(1)* %rows, i64 %row, i64 0
  %lo = load i32, i32 addrspace(1)* %lo.p, align 4
  %sum = add i32 %lo, %hi
  ret i32 %sum
}
