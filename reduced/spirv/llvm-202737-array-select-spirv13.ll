; A select of arrays becomes one OpSelect whatever the version, although SPIR-V allows that only from
; 1.4.
; BUG: https://github.com/llvm/llvm-project/issues/202737
; KIND: invalid-output
; AFFECTS: llvm
; SIGNATURE: Expected scalar or vector type as Result Type: Select
; REQUIRES: llvm-23+
; NOTE: Earlier releases crash on any select of aggregates: see llvm-201417.
; RUN: %llc -O0 -mtriple=spirv64v1.3-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel pick_corner i32:5 out:i16:1 | FileCheck %s

; CHECK: arg1: 7{{$}}
define spir_kernel void @pick_corner(i32 %which, ptr addrspace(1) %out) {
  %near = icmp ult i32 %which, 4
  %corner = select i1 %near, [3 x i16] [i16 1, i16 2, i16 3], [3 x i16] [i16 9, i16 8, i16 7]
  %z = extractvalue [3 x i16] %corner, 2
  store i16 %z, ptr addrspace(1) %out, align 2
  ret void
}
