; An i24 is widened to 32 bits without its sign, so sitofp makes a large positive number of a negative one.
; BUG: https://github.com/llvm/llvm-project/pull/222969
; KIND: wrong-code
; AFFECTS: llvm, dpcpp
; SIGNATURE: arg0: 1.6777211e+07{{ *$}}
; BREAKS: conformance/convert/spirv-O2/sitofp-by-way-of-i\d+\.i32\.divergent
; RUN: %llc -O0 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel k out:f32:1 buf:u32:16777211 | FileCheck %s

; CHECK: arg0: -5{{$}}
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %word = load i32, ptr addrspace(1) %in, align 4
  %sample = trunc i32 %word to i24
  %level = sitofp i24 %sample to float
  store float %level, ptr addrspace(1) %out, align 4
  ret void
}
