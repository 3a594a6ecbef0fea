; An undef aggregate inside a constant, as padding is, was not given the stand-in that other aggregates
; get.
; BUG: https://github.com/llvm/llvm-project/pull/204377
; KIND: crash
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: unable to translate instruction: call
; SIGNATURE-AND: in function: read_default
; SIGNATURE: unable to translate instruction: call
; SIGNATURE-AND: in function: reduce_strided_sum_i8
; BREAKS: kernels/reduce/spirv-O0 on llvm >=19 <23
; BREAKS: kernels/reduce/spirv-O0 on dpcpp >=2025
; RUN: %llc -O0 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel read_default out:i16:1 | FileCheck %s

%entry = type { i16, [2 x i8], float }
@defaults = addrspace(2) constant %entry { i16 12, [2 x i8] undef, float 0.25 }, align 4

; CHECK: arg0: 12{{$}}
define spir_kernel void @read_default(ptr addrspace(1) %out) {
  %key = load i16, ptr addrspace(2) @defaults, align 4
  store i16 %key, ptr addrspace(1) %out, align 2
  ret void
}
