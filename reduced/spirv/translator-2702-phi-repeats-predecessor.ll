; A phi has an entry for each edge in LLVM but for each predecessor in SPIR-V, and the translator
; copies the repeats.
; BUG: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues/2702
; KIND: invalid-output
; AFFECTS: llvm-spirv, dpcpp
; SIGNATURE: {{OpPhi's number of incoming blocks \(\d+\) does not match|OpPhi references incoming basic block .* multiple times}}
; UNSUPPORTED: dpcpp && !dpcpp-2024+
; NOTE: DPC++ 2022 has no way to turn IR text into bitcode.
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv %t.bc -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel days_in_month i32:6 out:i32:1 | FileCheck %s

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; CHECK: arg1: 30{{$}}
define spir_kernel void @days_in_month(i32 %month, i32 addrspace(1)* %days) {
pick:
  switch i32 %month, label %long [ i32 4, label %write
                                   i32 6, label %write
                                   i32 9, label %write ]
long:
  %extra = add i32 %month, 31
  br label %write
write:
  %n = phi i32 [ 30, %pick ], [ 30, %pick ], [ 30, %pick ], [ %extra, %long ]
  store i32 %n, i32 addrspace(1)* %days, align 4
  ret void
}
