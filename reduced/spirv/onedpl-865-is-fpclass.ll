; The translator had no lowering for llvm.is.fpclass, which the optimiser makes of an ordinary isinf.
; BUG: https://github.com/uxlfoundation/oneDPL/issues/865
; KIND: rejects-valid
; AFFECTS: llvm-spirv <19
; SIGNATURE: Unexpected llvm intrinsic
; UNSUPPORTED: dpcpp-2022+ && !dpcpp-2024+
; NOTE: Those cannot read this input, or fail in another way (dpcpp-2022.0.1).
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv %t.bc -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel mark_infinite f64:-inf out:i32:1 | FileCheck %s

; CHECK: arg1: 1{{$}}
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

define spir_kernel void @mark_infinite(double %x, i32 addrspace(1)* %mark) {
  %infinite = call i1 @llvm.is.fpclass.f64(double %x, i32 516)
  %flag = zext i1 %infinite to i32
  store i32 %flag, i32 addrspace(1)* %mark, align 4
  ret void
}
declare i1 @llvm.is.fpclass.f64(double, i32)
