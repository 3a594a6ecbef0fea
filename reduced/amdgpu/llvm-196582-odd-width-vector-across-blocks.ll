; A vector of narrow lanes that lives across blocks is packed into 32-bit words. If the width of a lane
; does not divide that of the words, the bitcast that packs it is between types of different sizes.
; BUG: https://github.com/llvm/llvm-project/issues/196582
; KIND: crash
; AFFECTS: llvm >=19 <23, dpcpp >=2025.3
; SIGNATURE: Invalid bitcast
; SIGNATURE: Invalid cast!
; SIGNATURE-AND: AMDGPU IR late optimizations
; BREAKS: conformance/control/hip-.*-O[23]/.*\.v2i13\..*
; BREAKS: fuzz/hip-.*/.*v2i13.*
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim --kernel double_often buf:u16:3,5000 u32:2 | FileCheck %s

; 3 * 4, and 5000 * 4 - 2 * 8192.
; CHECK: arg0: 12 3616{{$}}
define amdgpu_kernel void @double_often(<2 x i16> addrspace(1)* %pair, i32 %times) {
entry:
  %before = load <2 x i16>, <2 x i16> addrspace(1)* %pair
  %start = trunc <2 x i16> %before to <2 x i13>
  br label %loop

loop:
  %fields = phi <2 x i13> [%start, %entry], [%doubled, %loop]
  %left = phi i32 [%times, %entry], [%fewer, %loop]
  %doubled = add <2 x i13> %fields, %fields
  %fewer = sub i32 %left, 1
  %done = icmp eq i32 %fewer, 0
  br i1 %done, label %exit, label %loop

exit:
  %after = zext <2 x i13> %doubled to <2 x i16>
  store <2 x i16> %after, <2 x i16> addrspace(1)* %pair
  ret void
}
