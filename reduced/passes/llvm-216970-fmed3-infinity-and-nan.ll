; InstCombine folds the median of -inf, x and 2 to the minimum of x and 2. For a NaN x the instruction
; gives the least of the other two, -inf, and the fold gives 2.
; BUG: https://github.com/llvm/llvm-project/pull/216970
; KIND: wrong-code
; AFFECTS: llvm >=21, dpcpp >=2025.3
; SIGNATURE: {{v_min_f32\w* v\d+, 2\.0, v\d+}}
; RUN: %opt -O2 %s -o %t.bc
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj %t.bc -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s

; The result may be -inf when x is not, so the code needs that constant.
; CHECK: <at_most_two>:
; CHECK: 0xff800000
target triple = "amdgcn-amd-amdhsa"
define float @at_most_two(float %x) {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0xFFF0000000000000, float %x, float 2.0)
  ret float %r
}
declare float @llvm.amdgcn.fmed3.f32(float, float, float)
