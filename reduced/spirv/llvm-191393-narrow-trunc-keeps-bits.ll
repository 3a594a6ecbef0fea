; An integer of an odd width was widened without clearing its new bits. The source need not have one: here
; loop strength reduction writes the mask of 31 as a truncation to i5, which became a mask of 255.
; BUG: https://github.com/llvm/llvm-project/pull/191393
; KIND: wrong-code
; AFFECTS: llvm >=21 <23, dpcpp
; SIGNATURE: arg0: 1 2 3 4 5 6{{\b}}
; BREAKS: conformance/memory/spirv-O2/memmove\.computed\..*
; BREAKS: conformance/convert/spirv-O2/uitofp-by-way-of-i\d+\.i32\.divergent on llvm <23, dpcpp
; BREAKS: fuzz/spirv-O2/(select|if|call\.packed)\.i32\+loop\.break\.\w+
; NOTE: LLVM 20 makes no loop of the move.
; BREAKS: fuzz/spirv-O2/sext\.i16\.i32\+loop\.i16\+sub\.i16
; RUN: %llc -O2 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel make_room \
; RUN:   buf:u8:1,2,3,4,5,6,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0 i32:35 | FileCheck %s

; 35 & 31 is 3, so three bytes move up by two places.
; CHECK: arg0: 1 2 1 2 3 6{{( 0)+}}{{$}}
define spir_kernel void @make_room(ptr addrspace(1) %bytes, i32 %code) {
  %count = and i32 %code, 31
  %to = getelementptr i8, ptr addrspace(1) %bytes, i64 2
  call void @llvm.memmove.p1.p1.i32(ptr addrspace(1) %to, ptr addrspace(1) %bytes, i32 %count, i1 false)
  ret void
}
declare void @llvm.memmove.p1.p1.i32(ptr addrspace(1), ptr addrspace(1), i32, i1)
