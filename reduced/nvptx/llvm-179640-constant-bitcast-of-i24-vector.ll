; The folder of constants took a bitcast between vectors to regroup whole elements, even if neither
; width divides the other. The result had wrong values, or the wrong type, which crashed a later pass.
; BUG: https://github.com/llvm/llvm-project/pull/179640
; KIND: wrong-code
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: arg0: 1 2 3{{\b}}
; SIGNATURE: Invalid bitcast
; SIGNATURE: Invalid cast (Producer
; SIGNATURE: Invalid operands for select instruction
; SIGNATURE: PHI node operands are not the same type as the result
; SIGNATURE: Segmentation fault
; SIGNATURE-AND: {{SelectionDAG(::|7)Combine}}
; SIGNATURE: replaceAllUses of value with new value of different type!
; BREAKS: conformance/convert/.*/bitcast\.(v3[if]32\.(v4i24|v2i48)|(v4i24|v2i48)\.v3[if]32)\.folded
; BREAKS: fuzz/.*/(.*\+)?bitcast\.(v3[if]32\.(v4i24|v2i48)|(v4i24|v2i48)\.v3[if]32)(\+.*)?
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel regroup out:u32:3 | FileCheck %s

; 1 + (2 << 24), 3 << 16 and 4 << 8.
; CHECK: arg0: 33554433 196608 1024{{$}}
define ptx_kernel void @regroup(<3 x i32>* %out) {
  %words = bitcast <4 x i24> <i24 1, i24 2, i24 3, i24 4> to <3 x i32>
  store <3 x i32> %words, <3 x i32>* %out, align 4
  ret void
}
