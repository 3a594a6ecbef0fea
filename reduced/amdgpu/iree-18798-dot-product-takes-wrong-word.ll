; A sum of products of bytes becomes v_dot4. For a product whose factors both lie in words not seen so far, the
; first factor was taken from the word with the second factor's number.
; BUG: https://github.com/iree-org/iree/issues/18798
; KIND: wrong-code
; AFFECTS: llvm >=19 <20, dpcpp <2025
; SIGNATURE: arg2: 90{{\b}}
; BREAKS: conformance/fold/hip-.*/dot-of-[sz]ext\.v8i8\.uniform
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim --kernel crossed_dot \
; RUN:   buf:i8:1,2,3,4,5,6,7,8 buf:i8:1,2,3,4,5,6,7,8 out:i32:1 | FileCheck %s

; 1 * 5 + 2 * 6 + 7 * 3 + 8 * 4.
; CHECK: arg2: 70{{$}}
define amdgpu_kernel void @crossed_dot(<8 x i8> addrspace(1)* %p, <8 x i8> addrspace(1)* %q, i32 addrspace(1)* %out) {
  %a = load <8 x i8>, <8 x i8> addrspace(1)* %p
  %b = load <8 x i8>, <8 x i8> addrspace(1)* %q
  %a0 = extractelement <8 x i8> %a, i32 0
  %b0 = extractelement <8 x i8> %b, i32 4
  %x0 = sext i8 %a0 to i32
  %y0 = sext i8 %b0 to i32
  %m0 = mul i32 %x0, %y0
  %a1 = extractelement <8 x i8> %a, i32 1
  %b1 = extractelement <8 x i8> %b, i32 5
  %x1 = sext i8 %a1 to i32
  %y1 = sext i8 %b1 to i32
  %m1 = mul i32 %x1, %y1
  %s1 = add i32 %m0, %m1
  %a2 = extractelement <8 x i8> %a, i32 6
  %b2 = extractelement <8 x i8> %b, i32 2
  %x2 = sext i8 %a2 to i32
  %y2 = sext i8 %b2 to i32
  %m2 = mul i32 %x2, %y2
  %s2 = add i32 %s1, %m2
  %a3 = extractelement <8 x i8> %a, i32 7
  %b3 = extractelement <8 x i8> %b, i32 3
  %x3 = sext i8 %a3 to i32
  %y3 = sext i8 %b3 to i32
  %m3 = mul i32 %x3, %y3
  %s3 = add i32 %s2, %m3
  store i32 %s3, i32 addrspace(1)* %out
  ret void
}
