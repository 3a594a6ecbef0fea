; The translator wrote each OpVariable where its alloca stood, though SPIR-V wants them first in the
; block. DPC++ begins a kernel with a call for its profiler, so any private array brought this out.
; BUG: https://github.com/intel/llvm/issues/9957
; KIND: invalid-output
; AFFECTS: dpcpp >=2024 <2025, llvm-spirv >=15 <16
; SIGNATURE: All OpVariable instructions in a function must be the first instructions in the first block
; BREAKS: kernels/((fft|vertex)/sycl-spir64-O0|(fft|reduce)/sycl-spir64-O3) on dpcpp >=2024 <2025
; BREAKS: kernels/((attention|crypto|kalman|quantised|scan|spmv|stencil)/sycl-spir64|crypto/llvm-spirv)-O3
; REQUIRES: llvm-15+
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv %t.bc -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel relay out:i32:1 | FileCheck %s

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

define internal spir_func i32 @first() {
  ret i32 7
}

; CHECK: arg0: 7{{$}}
define spir_kernel void @relay(ptr addrspace(1) %out) {
  %value = call spir_func i32 @first()
  %slot = alloca i32, align 4
  store volatile i32 %value, ptr %slot, align 4
  %held = load volatile i32, ptr %slot, align 4
  store i32 %held, ptr addrspace(1) %out, align 4
  ret void
}
