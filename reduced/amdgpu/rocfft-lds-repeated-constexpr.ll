; A call passed the same constant, a GEP of an address-space cast of an LDS array, three times. LDS
; lowering expanded it once for each use, the later times from operands that it had already replaced.
; (The cause is inferred from the stack trace.) The bug seems never to have reached a release.
; BUG: unknown
; KIND: crash
; AFFECTS: none
; SIGNATURE: cast<Ty>() argument of incompatible type!
; SIGNATURE-AND: PointerType
; SIGNATURE-AND: {{replaceConstantUsesInFunction|AMDGPULowerModuleLDS|Lower uses of LDS|lower-module-lds}}
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O3 -verify-machineinstrs -filetype=obj %s -o %t.o
; RUN: llvm-readelf --notes %t.o | FileCheck %s

; The array is allocated once: 100 elements of 16 bytes.
; CHECK: .group_segment_fixed_size: 1600{{$}}
; CHECK: .name: in_place_pass
target triple = "amdgcn-amd-amdhsa"

@stage = internal addrspace(3) global [100 x <2 x double>] undef, align 16

declare void @butterfly(<2 x double>*, <2 x double>*, <2 x double>*)

define amdgpu_kernel void @in_place_pass() {
  call void @butterfly(
    <2 x double>* getelementptr inbounds ([100 x <2 x double>], [100 x <2 x double>]* addrspacecast ([100 x <2 x double>] addrspace(3)* @stage to [100 x <2 x double>]*), i64 0, i64 0),
    <2 x double>* getelementptr inbounds ([100 x <2 x double>], [100 x <2 x double>]* addrspacecast ([100 x <2 x double>] addrspace(3)* @stage to [100 x <2 x double>]*), i64 0, i64 0),
    <2 x double>* getelementptr inbounds ([100 x <2 x double>], [100 x <2 x double>]* addrspacecast ([100 x <2 x double>] addrspace(3)* @stage to [100 x <2 x double>]*), i64 0, i64 0))
  ret void
}
