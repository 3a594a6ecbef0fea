; An alias of a kernel, which PTX cannot express, aborts the compiler.
; BUG: https://github.com/llvm/llvm-project/issues/213504
; KIND: crash
; AFFECTS: llvm, dpcpp
; SIGNATURE: NVPTX aliasee must be a non-kernel function
; REQUIRES: llvm-17+
; NOTE: Earlier releases support no alias at all.
; RUN: if %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx 2> %t.err; \
; RUN:   then FileCheck %s < %t.ptx && ptxas -arch=sm_75 %t.ptx -o %t.cubin; \
; RUN:   else FileCheck %s --check-prefix=REFUSED \
; RUN:   --implicit-check-not='{{Stack dump|in backend}}' < %t.err; fi

@exported = alias void (), void ()* @body

; PTX cannot alias a kernel: the compiler either makes a second entry, or refuses without crashing.
; CHECK: .entry exported(
; REFUSED: {{error|ERROR}}:
; REFUSED-SAME: alias
define ptx_kernel void @body() {
  ret void
}
