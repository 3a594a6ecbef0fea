; A misaligned field of an argument is stored a byte at a time, by shifting it. If the field was a vector
; in one register, its lanes were shifted and not the whole.
; BUG: https://github.com/llvm/llvm-project/issues/122182
; KIND: crash
; AFFECTS: llvm >=19 <22, dpcpp
; SIGNATURE: Copy one register into another with a different width
; SIGNATURE: Segmentation fault
; SIGNATURE-AND: 'NVPTX DAG->DAG Pattern Instruction Selection' on function '{{(@run)?}}'
; SIGNATURE: Cannot select: {{.*}}v2f32 = srl
; SIGNATURE: Vector shift amounts must be in the same as their first arg
; BREAKS: conformance/call/cuda-.*/call\.packed\.v\d+(i8|i16|b?f16|f32)\..*
; BREAKS: conformance/call/cuda-.*/call\.[\w-]+\.v2i8\..* on llvm >=19 <22
; REQUIRES: llvm-19+
; NOTE: Earlier releases store such a field whole, at its misaligned address.
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel copy_second buf:u16:0x0102,0x0304 out:u16:1 | FileCheck %s

%tagged = type <{ i8, <2 x i16> }>

define internal i16 @second(%tagged %record) noinline {
  %pair = extractvalue %tagged %record, 1
  %value = extractelement <2 x i16> %pair, i32 1
  ret i16 %value
}

; 0x0304.
; CHECK: arg1: 772{{$}}
define ptx_kernel void @copy_second(<2 x i16>* %in, i16* %out) {
  %pair = load <2 x i16>, <2 x i16>* %in
  %record = insertvalue %tagged zeroinitializer, <2 x i16> %pair, 1
  %value = call i16 @second(%tagged %record)
  store i16 %value, i16* %out
  ret void
}
