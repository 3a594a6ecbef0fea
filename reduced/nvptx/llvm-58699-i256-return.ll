; Only i128 was split into registers for parameters and results, so for a wider integer the lowering
; made fewer values than its caller read. (The cause is inferred.)
; BUG: https://github.com/llvm/llvm-project/issues/58699
; KIND: crash
; AFFECTS: llvm <22, dpcpp
; SIGNATURE: {{Segmentation fault|free\(\): invalid pointer}}
; SIGNATURE-AND: 'NVPTX DAG->DAG Pattern Instruction Selection'
; SIGNATURE: Promotion is not suitable for scalars of size larger than 64-bits
; SIGNATURE: Bad return value decomposition
; BREAKS: conformance/call/cuda-.*/(call\.[\w-]+|argument)\.(i65|v2i128)\..*
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; CHECK: .func {{.*}}func_retval0[32]) twice(
; CHECK: st.param{{.*}}[func_retval0
define i256 @twice(i256 %n) {
  %r = shl i256 %n, 1
  ret i256 %r
}
