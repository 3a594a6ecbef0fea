; To mangle a call to an OpenCL built-in, the translator asked a pointer argument for its element
; type, which an opaque pointer does not have.
; BUG: https://github.com/llvm/llvm-project/issues/56986
; KIND: crash
; AFFECTS: llvm-spirv >=15 <16
; SIGNATURE: Attempting to get element type of opaque pointer
; SIGNATURE: Segmentation fault
; SIGNATURE-AND: {{typeMangle|mutateCallInstSPIRV}}
; REQUIRES: llvm-15+
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv --spirv-max-version=1.1 %t.bc -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; CHECK: OpExtInst {{%[^ ]+ %[^ ]+}} frexp
define spir_func float @split(float %x, ptr %e) {
  %m = call spir_func float @_Z5frexpfPi(float %x, ptr %e)
  ret float %m
}
declare spir_func float @_Z5frexpfPi(float, ptr)
!opencl.ocl.version = !{!0}
!0 = !{i32 1, i32 2}
