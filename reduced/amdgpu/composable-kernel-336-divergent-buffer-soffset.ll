; A buffer load whose scalar offset differs between lanes kept that offset in a vector register, where the
; instruction takes only a scalar one.
; BUG: https://github.com/ROCm/composable_kernel/issues/336
; KIND: crash
; AFFECTS: llvm <17
; SIGNATURE: Illegal instruction detected: Operand has incorrect register class.
; UNSUPPORTED: llvm && llvm-17+ && !llvm-18+
; NOTE: Those cannot read this input, or fail in another way (llvm-17.0.6).
; RUN: %llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim --kernel gather --block 2 buf:u32:10,11,12,13 out:u32:2 | FileCheck %s

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)

; Lane n reads at 4 n + 8 n bytes.
; CHECK: arg1: 10 13{{$}}
define amdgpu_kernel void @gather(i32 addrspace(1)* %in, i32 addrspace(1)* %out) {
  %base = ptrtoint i32 addrspace(1)* %in to i64
  %halves = insertelement <2 x i64> <i64 0, i64 562949953421328>, i64 %base, i32 0 ; 16 bytes, of words.
  %buffer = bitcast <2 x i64> %halves to <4 x i32>
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = shl i32 %lane, 2
  %further = shl i32 %lane, 3
  %word = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 %own, i32 %further, i32 0)
  %slot = getelementptr i32, i32 addrspace(1)* %out, i32 %lane
  store i32 %word, i32 addrspace(1)* %slot
  ret void
}
