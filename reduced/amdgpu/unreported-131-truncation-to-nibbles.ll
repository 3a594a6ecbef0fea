; A vector of bytes is split, while one of 4-bit integers is promoted to wider lanes. Legalising a
; truncation from the first to the second then truncates each half to a type that is wider than it.
; BUG: unreported
; KIND: crash
; AFFECTS: llvm >=19 with assertions
; SIGNATURE: Invalid truncate node, src < dst!
; BREAKS: conformance/\w+/hip-.*/.*\.v[28]i4\..*
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim --kernel add_nibbles buf:u8:0x19,0x23 buf:u8:9,4 out:u8:2 | FileCheck %s

; 9 + 9 wraps to 2, and 3 + 4 is 7.
; CHECK: arg2: 2 7{{$}}
define amdgpu_kernel void @add_nibbles(<2 x i8>* %first, <2 x i8>* %second, <2 x i8>* %out) {
  %a.bytes = load <2 x i8>, <2 x i8>* %first
  %b.bytes = load <2 x i8>, <2 x i8>* %second
  %a = trunc <2 x i8> %a.bytes to <2 x i4>
  %b = trunc <2 x i8> %b.bytes to <2 x i4>
  %sum = add <2 x i4> %a, %b
  %bytes = zext <2 x i4> %sum to <2 x i8>
  store <2 x i8> %bytes, <2 x i8>* %out
  ret void
}
