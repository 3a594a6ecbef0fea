; A field of a packed result was stored and loaded whole, although the result is declared with an alignment
; of one byte and the field lies at an odd offset.
; BUG: https://github.com/llvm/llvm-project/pull/82562
; KIND: wrong-code
; AFFECTS: llvm <19
; SIGNATURE: st.param.b{{16|32}}: misaligned
; BREAKS: libraries/libcudacxx/vocabulary-types/cuda-sm_.*
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel round_trip i32:305419896 out:i32:1 | FileCheck %s

%tagged = type <{ i8, i32 }>

define %tagged @wrap(i32 %value) noinline {
  %record = insertvalue %tagged zeroinitializer, i32 %value, 1
  ret %tagged %record
}

; CHECK: arg1: 305419896{{$}}
define ptx_kernel void @round_trip(i32 %value, i32* %out) {
  %record = call %tagged @wrap(i32 %value)
  %same = extractvalue %tagged %record, 1
  store i32 %same, i32* %out
  ret void
}
