; The ordering of an atomicrmw was ignored: every one became a relaxed atom with no fence.
; BUG: https://github.com/llvm/llvm-project/pull/176015
; KIND: wrong-code
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: {{atom\.global\.add\.u32}}
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; No value shows this on a simulator that has one memory.
; The ordering is on the atomic itself, or comes from a fence on each side of it.
; CHECK: .entry publish(
; CHECK: {{atom[.a-z]*\.acq_rel|(fence|membar)(.|[[:space:]])*atom(\.acquire|(.|[[:space:]])*(fence|membar))}}
define ptx_kernel void @publish(i32 addrspace(1)* %counter, i32 addrspace(1)* %out) {
  %old = atomicrmw add i32 addrspace(1)* %counter, i32 1 acq_rel
  store i32 %old, i32 addrspace(1)* %out
  ret void
}
