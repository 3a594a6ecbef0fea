; Type legalisation made one value of a returned <2 x i8>, while the lowering of the return expected
; two.
; BUG: https://github.com/llvm/llvm-project/issues/104864
; KIND: crash
; AFFECTS: llvm >=18 <19.1.5, dpcpp <2025
; SIGNATURE: {{Segmentation fault|Bus error|Invalid size request on a scalable vector}}
; SIGNATURE-AND: {{'NVPTX DAG->DAG Pattern Instruction Selection' on function '(@pair_up)?'}}
; SIGNATURE: killed at the time limit
; TIMEOUT: 5
; NOTE: The ending varies from run to run, and is now and then a hang.
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; CHECK: .func {{.*}}pair_up(
; CHECK: st.param{{.*}}[func_retval0
define <2 x i8> @pair_up(i8 %lo, i8 %hi) {
  %a = insertelement <2 x i8> undef, i8 %lo, i32 0
  %b = insertelement <2 x i8> %a, i8 %hi, i32 1
  ret <2 x i8> %b
}
