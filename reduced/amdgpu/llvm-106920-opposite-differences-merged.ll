; An instruction that reads parts of registers (SDWA) was commuted without becoming its reverse, so MachineCSE
; took b - a for a repeat of a - b.
; BUG: https://github.com/llvm/llvm-project/pull/106920
; KIND: wrong-code
; AFFECTS: llvm >=19 <20
; SIGNATURE: arg2: {{(5 5|-5 -5) *$}}
; BREAKS: conformance/fold/hip-gfx(9|10).*/twin-f?sub-of-same-lanes\.v(4i8|2i16|2f16)\..*
; BREAKS: conformance/fold/hip-gfx(9|10).*/select-of-icmp\.\w+\.v4i8\.divergent
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim --kernel run u32:0x70000 u32:0x20000 out:i16:2 | FileCheck %s

; CHECK: arg2: 5 -5{{$}}
define void @differences_of_upper_halves(i32 %x, i32 %y, i16 addrspace(1)* %out) noinline {
  %x.upper = lshr i32 %x, 16
  %y.upper = lshr i32 %y, 16
  %a = trunc i32 %x.upper to i16
  %b = trunc i32 %y.upper to i16
  %forward = sub i16 %a, %b
  %backward = sub i16 %b, %a
  %second = getelementptr i16, i16 addrspace(1)* %out, i32 1
  store volatile i16 %forward, i16 addrspace(1)* %out
  store volatile i16 %backward, i16 addrspace(1)* %second
  ret void
}

define amdgpu_kernel void @run(i32 %x, i32 %y, i16 addrspace(1)* %out) {
  call void @differences_of_upper_halves(i32 %x, i32 %y, i16 addrspace(1)* %out)
  ret void
}
