; A loop headed by an asm goto that can jump to itself is left unstructured, and its divergent branches
; cannot be annotated. (The cause is inferred from the message.)
; BUG: https://github.com/llvm/llvm-project/issues/170830
; KIND: crash
; AFFECTS: llvm
; SIGNATURE: failed to annotate CFG
; REQUIRES: llvm-22+
; NOTE: Earlier releases do not support callbr on this target.
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s

; CHECK: <retry_until_done>:
; CHECK: {{(global|flat)_load_dword}}
define void @retry_until_done(i32 addrspace(1)* %status) {
start:
  br label %attempt
attempt:
  callbr void asm sideeffect "s_nop 0", "!i"() to label %check [label %attempt]
check:
  %code = load volatile i32, i32 addrspace(1)* %status
  switch i32 %code, label %done [ i32 4, label %check
                                  i32 7, label %attempt ]
done:
  ret void
}
