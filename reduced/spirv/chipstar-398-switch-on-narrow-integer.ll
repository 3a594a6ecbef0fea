; The translator gives a switch's literals no word at all when its selector is narrower than a byte, and so
; takes a literal for a label. (The cause is inferred: the same switch on an i8 is translated.)
; BUG: https://github.com/CHIP-SPV/chipStar/issues/398
; KIND: crash
; AFFECTS: llvm-spirv <15.0.5
; SIGNATURE: BB->isBasicBlock() || BB->isForward()
; UNSUPPORTED: dpcpp && !dpcpp-2024+
; NOTE: DPC++ 2022 has no way to turn IR text into bitcode.
; NOTE: spirv-val rejects any 4-bit integer, even with the extension, so only the instruction is checked.
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv --spirv-ext=+SPV_INTEL_arbitrary_precision_integers %t.bc -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; CHECK: OpSwitch %{{[^ ]+}} %{{[^ ]+}} 1 %{{[^ ]+}} 2 %{{[^ ]+$}}
define spir_kernel void @price(i32 %code, i32 addrspace(1)* %out) {
  %digit = trunc i32 %code to i4
  switch i4 %digit, label %other [ i4 1, label %one
                                   i4 2, label %two ]
one:
  store i32 10, i32 addrspace(1)* %out
  ret void
two:
  store i32 20, i32 addrspace(1)* %out
  ret void
other:
  store i32 30, i32 addrspace(1)* %out
  ret void
}
