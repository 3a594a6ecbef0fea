; The load and store vectoriser scales the distance between two indices in their own narrow type.
; 65 elements of 4 bytes wrap to 4 bytes in an i8, so in[i + 65] is read from in[i + 1].
; BUG: https://github.com/llvm/llvm-project/pull/223500
; KIND: wrong-code
; AFFECTS: llvm >=17
; SIGNATURE: arg1: 1{{\b}}
; REQUIRES: llvm-15+, opt-passes
; RUN: %opt -passes=load-store-vectorizer %s -o %t.bc
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 %t.bc -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim \
; RUN:   --kernel difference buf:i32:$(seq -s, 0 65) out:i32:1 u8:0 | FileCheck %s

; CHECK: arg1: 65{{$}}
target triple = "nvptx64-nvidia-cuda"
define ptx_kernel void @difference(ptr addrspace(1) %in, ptr addrspace(1) %out, i8 %i) {
entry:
  %inside = icmp ult i8 %i, 100
  br i1 %inside, label %body, label %exit
body:
  %j = add nuw i8 %i, 65
  %wide.i = zext i8 %i to i64
  %wide.j = zext i8 %j to i64
  %p = getelementptr i32, ptr addrspace(1) %in, i64 %wide.i
  %q = getelementptr i32, ptr addrspace(1) %in, i64 %wide.j
  %a = load i32, ptr addrspace(1) %p, align 8
  %b = load i32, ptr addrspace(1) %q, align 4
  %d = sub i32 %b, %a
  store i32 %d, ptr addrspace(1) %out
  br label %exit
exit:
  ret void
}
