; An i128 in a parameter was split into two registers if it stood alone or in a struct, but not in an array. The
; lowering then made fewer values than the function read. (The cause is inferred.)
; BUG: https://github.com/JuliaGPU/CUDA.jl/issues/793
; KIND: crash
; AFFECTS: llvm <20, dpcpp <2025
; SIGNATURE: Segmentation fault
; SIGNATURE-AND: Running pass 'NVPTX DAG->DAG Pattern Instruction Selection'
; SIGNATURE: Unknown mismatch in getCopyFromParts
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel unwrap struct:u64:11,22 out:u64:2 | FileCheck %s

; CHECK: arg1: 11 22{{$}}
define ptx_kernel void @unwrap([1 x i128] %tuple, i128* %out) {
  %number = extractvalue [1 x i128] %tuple, 0
  store i128 %number, i128* %out
  ret void
}
