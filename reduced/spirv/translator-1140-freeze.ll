; The translator had no rule for `freeze`, which LLVM's optimiser adds to ordinary code.
; BUG: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues/1140
; KIND: rejects-valid
; AFFECTS: llvm-spirv >=15 <16
; SIGNATURE: {{Can't translate llvm instruction:\s+%\S+ = freeze }}
; BREAKS: kernels/(attention|fft|nonbonded|reduce|vertex)/llvm-spirv-O(2-g|3)
; NOTE: DPC++ 2022 writes no bitcode for its translator to read.
; REQUIRES: llvm-15+
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv %t.bc -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel halve buf:i32:42 out:i32:1 | FileCheck %s

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; CHECK: arg1: 21{{$}}
define spir_kernel void @halve(i32 addrspace(1)* %in, i32 addrspace(1)* %out) {
  %whole = load i32, i32 addrspace(1)* %in, align 4
  %frozen = freeze i32 %whole
  %half = sdiv i32 %frozen, 2
  store i32 %half, i32 addrspace(1)* %out, align 4
  ret void
}
