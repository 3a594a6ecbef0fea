; Address-space inference moved a phi to local memory, but had no replacement for an incoming phi of
; null, and left that operand unset. (The cause is inferred from the assertion.)
; BUG: https://github.com/llvm/llvm-project/issues/171890
; KIND: crash
; AFFECTS: llvm >=22 <23
; SIGNATURE: Segmentation fault
; SIGNATURE-AND: {{Running pass '(Early CSE|Infer address spaces)' on function '@maybe_slot'}}
; SIGNATURE: isa<> used on a null pointer
; SIGNATURE-AND: PoisonValue
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; CHECK: .func {{.*}}maybe_slot(
; CHECK: st.param{{.*}}[func_retval0
define i32* @maybe_slot(i1 %want) {
start:
  %slot = alloca i32
  br label %head
head:
  %none = phi i32* [ null, %start ]
  br i1 %want, label %take, label %join
take:
  br label %join
join:
  %r = phi i32* [ %none, %head ], [ %slot, %take ]
  ret i32* %r
}
