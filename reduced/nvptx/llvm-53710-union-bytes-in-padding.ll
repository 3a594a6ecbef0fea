; A kernel's byval parameter was copied field by field, which lost the bytes of a union that lie in one
; member's padding.
; BUG: https://github.com/llvm/llvm-project/issues/53710
; KIND: wrong-code
; AFFECTS: llvm >=15 <20, dpcpp <2025
; SIGNATURE: arg2: 245{{ *$}}
; BREAKS: conformance/call/cuda-.*/argument\.\w+\.padding
; UNSUPPORTED: llvm && !llvm-15+
; NOTE: Those cannot read this input, or fail in another way (llvm-12.0.1, llvm-13.0.1, llvm-14.0.6).
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel k u64:0x0807060504030201 u32:7 out:u32:1 | FileCheck %s

; CHECK: arg2: 3{{$}}
; Stands for union { struct { char tag; int value; }; unsigned char bytes[8]; }.
%overlay = type { i8, i32 }

define ptx_kernel void @k(ptr byval(%overlay) align 8 %u, i32 %slot, ptr addrspace(1) %out) {
  %to = getelementptr i8, ptr %u, i32 %slot
  store i8 0, ptr %to, align 1
  %hole = getelementptr i8, ptr %u, i32 2
  %byte = load i8, ptr %hole, align 1
  %wide = zext i8 %byte to i32
  store i32 %wide, ptr addrspace(1) %out, align 4
  ret void
}
