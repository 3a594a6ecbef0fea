; Type legalisation made one <2 x i16> of a parameter or result of two lanes of an odd width, while the
; lowering of calls expected two values. (The cause is inferred.)
; BUG: unreported
; KIND: crash
; AFFECTS: llvm >=18 <22, dpcpp
; SIGNATURE: scalar-to-vector conversion
; SIGNATURE: Segmentation fault
; SIGNATURE-AND: 'NVPTX DAG->DAG Pattern Instruction Selection'
; SIGNATURE: Expected a SimpleValueType!
; SIGNATURE-AND: NVPTX DAG->DAG
; BREAKS: conformance/call/cuda-.*/call\.[\w-]+\.v2i(4|13)\..*
; REQUIRES: llvm-18+
; NOTE: Earlier releases, in which <2 x i16> is not a legal type, get this wrong in other ways.
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel copy_second buf:u16:3,5 out:u16:1 | FileCheck %s

define internal i16 @second(<2 x i13> %pair) noinline {
  %narrow = extractelement <2 x i13> %pair, i32 1
  %value = zext i13 %narrow to i16
  ret i16 %value
}

; CHECK: arg1: 5{{$}}
define ptx_kernel void @copy_second(<2 x i16>* %in, i16* %out) {
  %wide = load <2 x i16>, <2 x i16>* %in
  %pair = trunc <2 x i16> %wide to <2 x i13>
  %value = call i16 @second(<2 x i13> %pair)
  store i16 %value, i16* %out
  ret void
}
