#include "routines.h"

namespace assay::counter {

static_assert(offsetof(Thread, target) == 24 && offsetof(Thread, innermost) == 56 &&
              offsetof(Thread, self) == 72);

// A return goes through a real `ret`, to which the translation of a call has made a real `call`, so that the
// processor predicts it. Calls that an exception or longjmp has left behind are dropped on the way.
asm(R"(
  .set saved_rax, 0
  .set saved_rcx, 8
  .set saved_rsp, 16
  .set target, 24
  .set translation, 32
  .set reason, 40
  .set innermost, 56
  .set own_stack, 64
  .set self, 72
  .pushsection .text
  .globl _start, assay_enter, assay_miss, assay_return, assay_resume, assay_clone

_start:
  mov %rsp, %rdi
  call assay_main

assay_miss:
  movl $0, %gs:reason
assay_enter:
  mov %rsp, %gs:saved_rsp
  mov %gs:own_stack, %rsp
  pushq %gs:saved_rsp
  pushfq
  .irp register, r15, r14, r13, r12, r11, r10, r9, r8, rbp, rdi, rsi, rdx, rcx, rbx, rax
  push %\register
  .endr
  cld
  mov %rsp, %rdi
  mov %gs:self, %rsi
  call assay_dispatch
  mov %rsp, %rdi
assay_resume:
  mov %rdi, %rsp
  .irp register, rax, rbx, rcx, rdx, rsi, rdi, rbp, r8, r9, r10, r11, r12, r13, r14, r15
  pop %\register
  .endr
  popfq
  pop %rsp
  jmp *%gs:translation

  .p2align 6
assay_return:
  mov %rax, %gs:saved_rax
  mov %rcx, %gs:saved_rcx
  mov %gs:innermost, %rax
1:
  cmp %rsp, (%rax)
  jne 2f
  mov 8(%rax), %ecx
  cmp %rcx, (%rsp)
  jne 3f
  mov 12(%rax), %ecx
  mov %rcx, (%rsp)
  sub $16, %rax
  mov %rax, %gs:innermost
  mov %gs:saved_rax, %rax
  mov %gs:saved_rcx, %rcx
  ret
2:
  ja 3f
  sub $16, %rax
  jmp 1b
3:
  mov %rax, %gs:innermost
  mov %gs:saved_rax, %rax
  mov %gs:saved_rcx, %rcx
  popq %gs:target
  jmp assay_miss

assay_clone:
  mov %rcx, %r10
  mov $56, %eax
  syscall
  test %rax, %rax
  jz 1f
  ret
1:
  mov %r9, %rdi
  call assay_begin_thread
  .popsection
)");

}  // namespace assay::counter
