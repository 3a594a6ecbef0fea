; From SPIR-V 1.4 an entry point must list every global that it uses, and DPC++'s translator left some
; storage classes out. (The cause is inferred from the output.)
; BUG: https://github.com/intel/llvm/issues/9958
; KIND: invalid-output
; AFFECTS: dpcpp >=2024 <2025
; SIGNATURE: {{Interface variable id <\d+> is used by entry point 'advance'}}
; UNSUPPORTED: dpcpp && !dpcpp-2024+
; NOTE: DPC++ 2022 has no way to turn IR text into bitcode.
; SIGNATURE: {{not listed as an interface\s+%\w+ = OpVariable %_ptr_Workgroup_}}
; SIGNATURE: {{not listed as an interface\s+%__const\w+ = OpVariable %_ptr_UniformConstant_}}
; BREAKS: kernels/((fft|vertex)/llvm-spirv-O0|mathlib/llvm-spirv-O3)
; BREAKS: kernels/(crypto|scan|sort)/llvm-spirv-O0
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv %t.bc -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel advance buf:i32:100 u64:2 | FileCheck %s

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

@steps = addrspace(2) constant [3 x i32] [i32 2, i32 7, i32 11], align 4

; CHECK: arg0: 111{{$}}
define spir_kernel void @advance(i32 addrspace(1)* %pos, i64 %gear) {
  %slot = getelementptr inbounds [3 x i32], [3 x i32] addrspace(2)* @steps, i64 0, i64 %gear
  %step = load i32, i32 addrspace(2)* %slot, align 4
  %old = load i32, i32 addrspace(1)* %pos, align 4
  %new = add nsw i32 %old, %step
  store i32 %new, i32 addrspace(1)* %pos, align 4
  ret void
}
