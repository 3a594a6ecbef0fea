; A call passes <2 x i48> in four 32-bit registers. They are taken for four lanes, and not for the
; halves of two, so each lane is cut to 32 bits.
; BUG: unreported
; KIND: wrong-code
; AFFECTS: llvm, dpcpp
; SIGNATURE: arg0: 2 4{{\b}}
; SIGNATURE: Cannot select: {{.*}}i64 = truncate
; SIGNATURE: Segmentation fault
; SIGNATURE-AND: SelectionDAG7Combine
; SIGNATURE: Unexpected vector value type
; BREAKS: conformance/call/hip-.*/call\..*\.v2i48\..*
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim \
; RUN:   --kernel run buf:u64:0x100000001,0x200000002 | FileCheck %s

; 2^33 + 2 and 2^34 + 4.
; CHECK: arg0: 8589934594 17179869188{{$}}
define <2 x i48> @twice(<2 x i48> %pair) noinline {
  %sum = add <2 x i48> %pair, %pair
  ret <2 x i48> %sum
}

define amdgpu_kernel void @run(<2 x i64> addrspace(1)* %words) {
  %before = load <2 x i64>, <2 x i64> addrspace(1)* %words
  %pair = trunc <2 x i64> %before to <2 x i48>
  %doubled = call <2 x i48> @twice(<2 x i48> %pair)
  %after = zext <2 x i48> %doubled to <2 x i64>
  store <2 x i64> %after, <2 x i64> addrspace(1)* %words
  ret void
}
