; A kernel that was optimised away left a null entry in !nvvm.annotations, and the pass that adds
; the SYCL global offset read it without a check. (The cause is inferred from the stack trace.)
; BUG: https://github.com/intel/llvm/issues/3271
; KIND: crash
; AFFECTS: none
; SIGNATURE: isa<> used on a null pointer
; SIGNATURE-AND: Add implicit SYCL global offset
; REQUIRES: sycl, llvm-15+
; RUN: %clang_cc1 -triple nvptx64-nvidia-cuda -fsycl-is-device -target-cpu sm_50 -O3 -S -x ir %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; The second entry point shows that the pass ran, and got past the null to the live kernel.
; CHECK: .entry live(
; CHECK: .entry live_with_offset(
; CHECK: ld.param{{.*}}[live_with_offset_param_1]
target triple = "nvptx64-nvidia-cuda"
declare ptr @llvm.nvvm.implicit.offset()
define void @live(ptr addrspace(1) %out) {
  %p = call ptr @llvm.nvvm.implicit.offset()
  %v = load i32, ptr %p
  store i32 %v, ptr addrspace(1) %out
  ret void
}
!nvvm.annotations = !{!0, !1}
!llvm.module.flags = !{!2}
!0 = !{null, !"kernel", i32 1}
!1 = !{ptr @live, !"kernel", i32 1}
!2 = !{i32 1, !"sycl-device", i32 1}
