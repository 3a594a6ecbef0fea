; A memset becomes a copy from a new global, which is missing from the list of globals that the entry
; point uses.
; BUG: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues/2221
; KIND: invalid-output
; AFFECTS: llvm-spirv, dpcpp
; SIGNATURE: {{Interface variable id <\d+> is used by entry point 'wipe_record'}}
; UNSUPPORTED: dpcpp && !dpcpp-2024+
; NOTE: DPC++ 2022 has no way to turn IR text into bitcode.
; SIGNATURE: {{not listed as an interface\s+%\d+ = OpVariable %_ptr_UniformConstant__arr_uchar_ulong_\d+ }}
; BREAKS: kernels/(nonbonded|reduce)/llvm-spirv-O0 on llvm-spirv >=15
; BREAKS: kernels/nonbonded/sycl-spir64-O3 on dpcpp >=2025
; BREAKS: kernels/(nonbonded|reduce)/(llvm-spirv|sycl-spir64)-O0 on dpcpp >=2025
; BREAKS: kernels/((attention|gemm|quantised|spmv|transport)/llvm-spirv-O0|transport/llvm-spirv-O3|(gemm|transport)/sycl-spir64-O3)
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv %t.bc -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel wipe_record buf:i64:1,2,3,4,5,6,7 i64:1 | FileCheck %s

target triple = "spir64-unknown-unknown"

; CHECK: arg0: 1 2 3 0 0 0 7{{$}}
define spir_kernel void @wipe_record(i8 addrspace(1)* %table, i64 %row) {
  %offset = mul nsw i64 %row, 24 ; nsw needs SPIR-V 1.4, from which every global must be listed.
  %record = getelementptr inbounds i8, i8 addrspace(1)* %table, i64 %offset
  call void @llvm.memset.p1i8.i64(i8 addrspace(1)* %record, i8 0, i64 24, i1 false)
  ret void
}
declare void @llvm.memset.p1i8.i64(i8 addrspace(1)*, i8, i64, i1)
