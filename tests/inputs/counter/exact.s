# Executes 30 instructions in each of ROUNDS rounds, and 5 more. It ends with status 0 only if the flags, the
# red zone and the registers have come through every sort of jump.
  .globl _start
_start:
  mov $ROUNDS, %r12d
  lea finish(%rip), %r13
round:
  call plain                  # 1, and 1 in it
  lea plain(%rip), %rcx
  call *%rcx                  # 5
  call *pointer(%rip)         # 7
  movq $7, -8(%rsp)
  mov $11, %eax
  stc                         # 10
  jmp 1f
1:
  jmp *onward(%rip)           # 12
carried:
  jnc wrong
  cmpq $7, -8(%rsp)
  jne wrong
  cmp $11, %eax
  jne wrong                   # 17
  mov $3, %ecx
2:
  loop 2b                     # 21
  jrcxz 3f                    # 22
  jmp wrong
3:
  call elsewhere              # 23, and 3 in it
  jmp wrong
returned:
  cmpl $0x12345678, constant(%rip)
  jne wrong
  dec %r12d
  jnz round                   # 30
  xor %edi, %edi
finish:
  mov $231, %eax
  syscall
wrong:
  mov $1, %edi
  jmp *%r13

plain:
  ret

elsewhere:
  lea returned(%rip), %rdx
  mov %rdx, (%rsp)
  ret

  .data
pointer: .quad plain
onward: .quad carried
constant: .long 0x12345678
