; The pass that makes private names valid in PTX replaced only four particular characters.
; BUG: https://github.com/llvm/llvm-project/pull/79459
; KIND: crash
; AFFECTS: llvm <19
; SIGNATURE: Symbol name with unsupported characters
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

@"lookup-table" = internal addrspace(1) global i32 7

; CHECK: .global {{.*}} = 7;
; CHECK: ld.volatile.global
define i32 @peek() {
  %v = load volatile i32, i32 addrspace(1)* @"lookup-table"
  ret i32 %v
}
