; A kernel that was optimised away left a null entry in !nvvm.annotations, and the pass that adds
; the SYCL global offset read it without a check. (The cause is inferred from the stack trace.)
; BUG: https://github.com/intel/llvm/issues/3271
; KIND: crash
; AFFECTS: none
; SIGNATURE: isa<> used on a null pointer
; SIGNATURE-AND: Add implicit SYCL global offset
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_50 -O3 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; Upstream has no such pass, but reads the same annotations. The live kernel's comes after the null.
; CHECK: .entry live(
; CHECK: st.global
define void @live(i32 addrspace(1)* %out) {
  store i32 7, i32 addrspace(1)* %out
  ret void
}

!nvvm.annotations = !{!0, !1}
!0 = !{null, !"kernel", i32 1}
!1 = !{void (i32 addrspace(1)*)* @live, !"kernel", i32 1}
