; A value that a phi uses before its definition was decorated once as a placeholder and again as itself,
; so it had NoSignedWrap twice.
; BUG: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues/2509
; KIND: invalid-output
; AFFECTS: dpcpp >=2024 <2025, llvm-spirv >=15 <15.0.5
; SIGNATURE: decorated with NoSignedWrap multiple times
; BREAKS: kernels/(fft|nonbonded|reduce|vertex)/llvm-spirv-O3 on dpcpp >=2024 <2025
; BREAKS: kernels/vertex/sycl-spir64-O3 on dpcpp >=2024 <2025
; BREAKS: kernels/((attention|kalman|quantised|scan|sort|spmv|stencil)/llvm-spirv|sort/sycl-spir64)-O3
; REQUIRES: llvm-15+
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv %t.bc -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel count out:i32:1 i32:10 | FileCheck %s

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; CHECK: arg0: 12{{$}}
define spir_kernel void @count(ptr addrspace(1) %out, i32 %limit) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 3
  %more = icmp slt i32 %next, %limit
  br i1 %more, label %loop, label %done
done:
  store i32 %next, ptr addrspace(1) %out, align 4
  ret void
}
