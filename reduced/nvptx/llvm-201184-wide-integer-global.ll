; The initialiser of a wide integer global was printed in whole bytes only, so the bits of a last,
; partial byte were lost.
; BUG: https://github.com/llvm/llvm-project/pull/201184
; KIND: wrong-code
; AFFECTS: llvm >=21 <23, dpcpp >=2025
; SIGNATURE: arg0: 0{{\b}}
; BREAKS: conformance/memory/cuda-.*/initialiser\.\w+\.\w+\.i65\..*
; UNSUPPORTED: asserts && !llvm-21+
; NOTE: There the bug unreported-132 comes first.
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel copy_top out:u8:1 | FileCheck %s

; The value is 3 * 2^64 + 5.
; CHECK: arg0: 3{{$}}
@wide = addrspace(1) global i66 55340232221128654853

define ptx_kernel void @copy_top(i8 addrspace(1)* %out) {
  %bytes = bitcast i66 addrspace(1)* @wide to i8 addrspace(1)*
  %at = getelementptr i8, i8 addrspace(1)* %bytes, i64 8
  %top = load volatile i8, i8 addrspace(1)* %at
  store i8 %top, i8 addrspace(1)* %out
  ret void
}
