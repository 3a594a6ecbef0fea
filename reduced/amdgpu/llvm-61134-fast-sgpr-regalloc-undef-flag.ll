; With the fast allocator for scalar registers, a subregister's undef flag was left on the definition
; of a whole register. (The cause is inferred from the verifier's message.)
; BUG: https://github.com/llvm/llvm-project/issues/61134
; KIND: invalid-output
; AFFECTS: llvm >=16 <17
; SIGNATURE: Bad machine code: Undef virtual register def operands require a subregister
; SIGNATURE: Undef should only be set on subreg defs
; REQUIRES: llvm-13+
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -sgpr-regalloc=fast -verify-machineinstrs -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s

declare i32 @llvm.amdgcn.workitem.id.x()

; CHECK: <sweep>:
; CHECK: {{(global|flat)_load_dword}}
define amdgpu_kernel void @sweep(<2 x float>* %base) {
start:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %first = zext i32 %lane to i64
  br label %step
step:
  %i = phi i64 [ %first, %start ], [ %next, %step ]
  %p = getelementptr <2 x float>, <2 x float>* %base, i64 %i
  %v = load volatile <2 x float>, <2 x float>* %p
  %next = add i64 %i, 1
  br label %step
}
