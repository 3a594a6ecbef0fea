; Aggregates are replaced by i32 stand-ins, but a phi of them kept its aggregate type.
; BUG: https://github.com/llvm/llvm-project/pull/186086
; KIND: crash
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: PHI node operands are not the same type as the result!
; SIGNATURE: Calling a function with a bad signature!
; SIGNATURE-AND: SPIRV emit intrinsics
; RUN: %llc -O0 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel fib out:i32:1 i32:50 | FileCheck %s

; CHECK: arg0: 55{{$}}
define spir_kernel void @fib(ptr addrspace(1) %out, i32 %n) {
start:
  br label %again
again:
  %pair = phi { i32, i32 } [ { i32 0, i32 1 }, %start ], [ %next, %again ]
  %a = extractvalue { i32, i32 } %pair, 0
  %b = extractvalue { i32, i32 } %pair, 1
  %c = add i32 %a, %b
  %half = insertvalue { i32, i32 } poison, i32 %b, 0
  %next = insertvalue { i32, i32 } %half, i32 %c, 1
  %more = icmp ult i32 %c, %n
  br i1 %more, label %again, label %done
done:
  store i32 %c, ptr addrspace(1) %out, align 4
  ret void
}
