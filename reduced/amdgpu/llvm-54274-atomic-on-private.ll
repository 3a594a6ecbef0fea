; An atomic on private memory reached instruction selection, and the hardware has none.
; BUG: https://github.com/llvm/llvm-project/issues/54274
; KIND: crash
; AFFECTS: llvm <15
; SIGNATURE: {{Cannot select: .*AtomicLoadAdd<.*addrspace 5}}
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s

; No other thread sees private memory, so a load and a store will do.
; CHECK: <bump>:
; CHECK: {{(buffer|scratch)_load_dword}}
; CHECK: {{(buffer|scratch)_store_dword}}
define i32 @bump(i32 addrspace(5)* %local) {
  %old = atomicrmw add i32 addrspace(5)* %local, i32 3 monotonic
  ret i32 %old
}
