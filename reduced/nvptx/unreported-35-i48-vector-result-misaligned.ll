; The lanes of a returned vector of i24 or i48 lay three or six bytes apart, but the caller read each
; with a load of four or eight, which must be aligned.
; BUG: unreported
; KIND: wrong-code
; AFFECTS: llvm <22, dpcpp
; SIGNATURE: {{(ld|st)\.param.*}}: misaligned
; SIGNATURE: Expected a SimpleValueType!
; SIGNATURE-AND: NVPTX DAG->DAG
; BREAKS: conformance/call/cuda-.*/call\.[\w-]+\.v\di(24|48)\..*
; REQUIRES: llvm-15+
; NOTE: Earlier releases cannot pass an integer of such a width at all.
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel copy_pair buf:u64:3,5 out:u64:2 | FileCheck %s

define internal <2 x i48> @fetch(<2 x i64>* %from) noinline {
  %wide = load <2 x i64>, <2 x i64>* %from
  %pair = trunc <2 x i64> %wide to <2 x i48>
  ret <2 x i48> %pair
}

; CHECK: arg1: 3 5{{$}}
define ptx_kernel void @copy_pair(<2 x i64>* %in, <2 x i64>* %out) {
  %pair = call <2 x i48> @fetch(<2 x i64>* %in)
  %wide = zext <2 x i48> %pair to <2 x i64>
  store <2 x i64> %wide, <2 x i64>* %out
  ret void
}
