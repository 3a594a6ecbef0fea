; To hoist the invariant half of an address out of a loop, LICM swapped two GEPs of different element
; types, which typed pointers forbid. (The cause is inferred from the stack trace.) No release has
; both this transform, new in 17, and typed pointers, gone in 17.
; BUG: unknown
; KIND: crash
; AFFECTS: none
; SIGNATURE: isOpaqueOrPointeeTypeMatches(PointeeType)
; SIGNATURE-AND: {{hoistGEP|Running pass .(licm|LICM|Loop Invariant Code Motion)}}
; REQUIRES: llvm-17+
; NOTE: The report's thread points on to https://github.com/intel/llvm/issues/10708.
; NOTE: Only DPC++ knows the report's triple, spir64_x86_64: the SYCL case has it.
; RUN: %opt -O2 -S %s -o %t.ll
; RUN: %llvm-as %t.ll -o %t.bc
; RUN: FileCheck %s < %t.ll

; The field's offset is added once, before the loop, and each index keeps its own element size.
; CHECK: [[FIELD:%[^ ]+]] = getelementptr {{(float|\[4 x i8\])}}, ptr addrspace(1) %base, i64 %field
; CHECK: loop:
; CHECK: getelementptr {{(%track|\[8 x i8\])}}, ptr addrspace(1) [[FIELD]], i64 %i
target triple = "spir64-unknown-unknown"
%track = type { float, float }
define void @sum(ptr addrspace(1) %base, i64 %field, i64 %n, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %acc = phi float [0.0, %entry], [%s, %loop]
  %row = getelementptr %track, ptr addrspace(1) %base, i64 %i
  %p = getelementptr float, ptr addrspace(1) %row, i64 %field
  %v = load float, ptr addrspace(1) %p
  %s = fadd float %acc, %v
  %next = add i64 %i, 1
  %c = icmp ult i64 %next, %n
  br i1 %c, label %loop, label %exit
exit:
  store float %s, ptr addrspace(1) %out
  ret void
}
