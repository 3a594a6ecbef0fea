; After the loads of an odd-width vector argument from the stack are bundled, the registers that they
; define are no longer known to be live. (The cause is inferred from the verifier's message.)
; BUG: https://github.com/llvm/llvm-project/issues/199350
; KIND: invalid-output
; AFFECTS: llvm >=23
; SIGNATURE: Bad machine code: Using an undefined physical register
; SIGNATURE-AND: function: save
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -verify-machineinstrs -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s

@packed = addrspace(1) global <2 x i63> zeroinitializer

; CHECK: <save>:
; CHECK: {{(global|flat)_store_}}
define void @save(<32 x i32> %fills_registers, <2 x i63> %pair) {
start:
  br label %write
write:
  store <2 x i63> %pair, <2 x i63> addrspace(1)* @packed, align 1
  ret void
}
