; minimum and maximum of a bfloat counted as legal wherever the processor has arithmetic on halves, though
; the instruction needs sm_80.
; BUG: unreported
; KIND: crash
; AFFECTS: llvm >=16 <20, dpcpp <2025
; SIGNATURE: Cannot select: {{.*bf16 = f(min|max)imum }}
; REQUIRES: llvm-16+
; NOTE: Earlier releases have no bfloat on NVPTX.
; BREAKS: conformance/(fold|vector)/cuda-sm_75-.*/(reduce\.f)?(min|max)imum(-of-\w+)?\.(v\d+)?bf16\..*
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel smaller buf:bf16:2.5,-1 out:bf16:1 | FileCheck %s

declare bfloat @llvm.minimum.bf16(bfloat, bfloat)

; CHECK: arg1: -1{{$}}
define ptx_kernel void @smaller(bfloat addrspace(1)* %in, bfloat addrspace(1)* %out) {
  %next = getelementptr bfloat, bfloat addrspace(1)* %in, i32 1
  %a = load bfloat, bfloat addrspace(1)* %in
  %b = load bfloat, bfloat addrspace(1)* %next
  %least = call bfloat @llvm.minimum.bf16(bfloat %a, bfloat %b)
  store bfloat %least, bfloat addrspace(1)* %out
  ret void
}
