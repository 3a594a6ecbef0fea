; The translator turns a memset into a copy from a constant, and gave that copy the alignment 0 in place
; of the destination's.
; BUG: unreported
; KIND: invalid-output
; AFFECTS: dpcpp >=2024 <2025
; SIGNATURE: {{Aligned operand value 0 is not a power of two\.\s+OpCopyMemorySized}}
; BREAKS: kernels/(nonbonded|reduce)/(llvm-spirv|sycl-spir64)-O0
; BREAKS: kernels/nonbonded/sycl-spir64-O3
; BREAKS: kernels/((attention|gemm|quantised|spmv|transport)/llvm-spirv-O0|transport/llvm-spirv-O3|(gemm|transport)/sycl-spir64-O3)
; REQUIRES: llvm-15+
; RUN: %llvm-as %s -o %t.bc
; NOTE: From SPIR-V 1.4 on, the constant must be in the entry point's interface, which is another bug.
; RUN: %llvm-spirv --spirv-max-version=1.3 %t.bc -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel clear buf:i32:1,2,3,4,5 | FileCheck %s

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; CHECK: arg0: 0 0 0 0 5{{$}}
define spir_kernel void @clear(ptr addrspace(1) %words) {
  call void @llvm.memset.p1.i64(ptr addrspace(1) align 4 %words, i8 0, i64 16, i1 false)
  ret void
}
declare void @llvm.memset.p1.i64(ptr addrspace(1), i8, i64, i1)
