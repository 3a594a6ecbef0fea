; The load/store vectoriser merges two adjacent loads although the address of one is computed from the
; value of the other, then follows the resulting cycle for ever.
; BUG: https://github.com/llvm/llvm-project/issues/37865
; KIND: hang
; AFFECTS: llvm, dpcpp
; SIGNATURE: killed at the time limit
; SIGNATURE: killed at the memory limit
; SIGNATURE: Unexpected cycle while re-ordering instructions
; TIMEOUT: 3
; MEMORY: 400
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; CHECK: .func {{.*}}chase(
; CHECK: {{ld(\.v2)?\.[bu](32|64)}}
define i32 @chase(i32* %node) {
  %link = load i32, i32* %node, align 4
  %wide = zext i32 %link to i64
  %twice = mul i64 %wide, 2
  %once = sub i64 %twice, %wide
  %zero = sub i64 %once, %wide
  %back = add i64 %zero, -1
  %prev = getelementptr i32, i32* %node, i64 %back
  %v = load i32, i32* %prev, align 8
  ret i32 %v
}
