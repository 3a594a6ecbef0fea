; A float became a bfloat by losing its low half, where it must be rounded to nearest.
; BUG: unreported
; KIND: wrong-code
; AFFECTS: llvm >=16 <19
; SIGNATURE: arg1: 16256{{ *$}}
; SIGNATURE: {{attention_\w+: wrong value: out\[}}
; BREAKS: kernels/attention/hip-.* on llvm >=17 <19
; UNSUPPORTED: llvm && !llvm-16+
; NOTE: Those cannot read this input, or fail in another way (llvm-13.0.1, llvm-14.0.6, llvm-15.0.7).
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim --kernel narrow buf:f32:1.007 out:u16:1 | FileCheck %s

; 1.007 is nearer to 1 + 1/128, which is 0x3f81, than to 1.
; CHECK: arg1: 16257{{$}}
define amdgpu_kernel void @narrow(float addrspace(1)* %in, bfloat addrspace(1)* %out) {
  %wide = load float, float addrspace(1)* %in
  %short = fptrunc float %wide to bfloat
  store bfloat %short, bfloat addrspace(1)* %out
  ret void
}
