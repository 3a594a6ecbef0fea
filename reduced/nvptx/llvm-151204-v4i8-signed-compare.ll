; The patterns for a signed compare of bytes of a <4 x i8> extracted them with zero extension, so
; negative bytes compared as large.
; BUG: https://github.com/llvm/llvm-project/pull/151204
; KIND: wrong-code
; AFFECTS: llvm >=21 <22, dpcpp >=2025
; SIGNATURE: {{prmt\.b32\s+%r\d+, %r\d+, 0, 0x777\dU;}}
; SIGNATURE-AND: {{setp\.(lt|gt)\.s32}}
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; A signed compare needs sign-extended bytes: by a load, a conversion, an extract, a shift, or a
; permute whose selector has the sign bit set.
; CHECK: .entry byte_mask(
; CHECK: {{\.s8|bfe\.s32|shr\.s(16|32)|prmt\.b32.*0x[89a-fA-F]{3}[0-7]|vset4}}
; CHECK: st.global
define ptx_kernel void @byte_mask(<4 x i8> addrspace(1)* %pa, <4 x i8> addrspace(1)* %pb,
                                  <4 x i8> addrspace(1)* %out) {
  %a = load <4 x i8>, <4 x i8> addrspace(1)* %pa
  %b = load <4 x i8>, <4 x i8> addrspace(1)* %pb
  %less = icmp slt <4 x i8> %a, %b
  %mask = sext <4 x i1> %less to <4 x i8>
  store <4 x i8> %mask, <4 x i8> addrspace(1)* %out
  ret void
}
