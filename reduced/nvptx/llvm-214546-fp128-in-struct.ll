; The printer of initialisers has no case for an fp128 inside an aggregate. Up to 15 the member
; silently becomes zero; later releases crash.
; BUG: https://github.com/llvm/llvm-project/pull/214546
; KIND: crash
; AFFECTS: llvm, dpcpp
; SIGNATURE: arg0: 0{{\b}}
; SIGNATURE: Unsupported expression in static initializer: 2.0
; SIGNATURE: {{Segmentation fault|Trace/breakpoint trap}}
; SIGNATURE-AND: Running pass 'NVPTX Assembly Printer'
; SIGNATURE: unsupported type
; SIGNATURE-AND: NVPTXAsmPrinter.cpp
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
; RUN: %assay exec %t.ptx --device ptx-sim --kernel copy_top out:u8:1 | FileCheck %s

; The top byte of 2.0 is 0x40.
; CHECK: arg0: 64{{$}}
@sample = addrspace(1) global { i32, fp128 } { i32 1, fp128 0xL00000000000000004000000000000000 }

define ptx_kernel void @copy_top(i8 addrspace(1)* %out) {
  %member = getelementptr { i32, fp128 }, { i32, fp128 } addrspace(1)* @sample, i64 0, i32 1
  %bytes = bitcast fp128 addrspace(1)* %member to i8 addrspace(1)*
  %at = getelementptr i8, i8 addrspace(1)* %bytes, i64 15
  %top = load volatile i8, i8 addrspace(1)* %at
  store i8 %top, i8 addrspace(1)* %out
  ret void
}
