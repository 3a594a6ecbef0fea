; lrint had no lowering. For a half it counted as legal, and for other types it became a call of a library
; that does not exist.
; BUG: https://github.com/llvm/llvm-project/pull/98931
; KIND: crash
; AFFECTS: llvm <20, dpcpp <2025
; SIGNATURE: Cannot select: {{.*i(32|64)}} = lrint
; SIGNATURE: no libcall available for lrint
; BREAKS: conformance/convert/hip-.*/lrint\.f(16|32|64)\..*
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim --kernel nearest buf:f16:2.5 out:i32:1 | FileCheck %s

declare i32 @llvm.lrint.i32.f16(half)

; A tie goes to the even number.
; CHECK: arg1: 2{{$}}
define amdgpu_kernel void @nearest(half addrspace(1)* %in, i32 addrspace(1)* %out) {
  %number = load half, half addrspace(1)* %in
  %whole = call i32 @llvm.lrint.i32.f16(half %number)
  store i32 %whole, i32 addrspace(1)* %out
  ret void
}
