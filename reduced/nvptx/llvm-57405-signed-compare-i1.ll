; An ordered compare of two i1 values that feeds a branch reached instruction selection, which had no
; pattern for it.
; BUG: https://github.com/llvm/llvm-project/issues/57405
; KIND: crash
; AFFECTS: llvm <20, dpcpp <2025
; SIGNATURE: {{Cannot select: .*i1 = setcc}}
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; CHECK: .func order_flags(
; CHECK: {{st\.[bu]32}}
define void @order_flags(i1* %pa, i1* %pb, i32* %out) {
  %fa = load i1, i1* %pa
  %fb = load i1, i1* %pb
  %ge = icmp sge i1 %fa, %fb
  br i1 %ge, label %hit, label %done
hit:
  store i32 1, i32* %out
  br label %done
done:
  ret void
}
