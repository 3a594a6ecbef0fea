; InferAddressSpaces looked through a ptrtoint and inttoptr pair and took the pointer behind it to be
; in the inferred address space already. Here that pointer is still flat.
; BUG: https://github.com/llvm/llvm-project/issues/53665
; KIND: crash
; AFFECTS: llvm <14
; SIGNATURE: Invalid bitcast
; SIGNATURE-AND: bitcast i8* %flat to double addrspace(1)*
; SIGNATURE: Src->getType()->getPointerAddressSpace() == NewAddrSpace
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2 -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s

; CHECK: <fetch>:
; CHECK: {{(global|flat)_load_dwordx2}}
define double @fetch(i64 %address) {
  %global = inttoptr i64 %address to i8 addrspace(1)*
  %flat = addrspacecast i8 addrspace(1)* %global to i8*
  %bits = ptrtoint i8* %flat to i64
  %p = inttoptr i64 %bits to double*
  %v = load double, double* %p
  ret double %v
}
