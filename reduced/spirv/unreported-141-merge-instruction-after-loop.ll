; Two loops with hints leave to one block. Each gets an exit block of its own, with a merge instruction that does
; not belong there. The cause has not been worked out.
; BUG: unreported
; KIND: invalid-output
; AFFECTS: llvm-spirv, dpcpp >=2024
; SIGNATURE: Merge Block and Continue Target must be different ids
; UNSUPPORTED: dpcpp-2022+ && !dpcpp-2024+
; NOTE: Those cannot read this input, or fail in another way (dpcpp-2022.0.1).
; RUN: %llvm-as %s -o %t.bc
; RUN: %llvm-spirv %t.bc -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %assay exec %t.spv --kernel past_limit i32:0 i32:20 out:i32:1 | FileCheck %s

target triple = "spir64-unknown-unknown"

; CHECK: arg2: 27{{$}}
define spir_kernel void @past_limit(i32 %doubles, i32 %limit, i32 addrspace(1)* %out) {
entry:
  %which = icmp ne i32 %doubles, 0
  br i1 %which, label %twice, label %thrice

twice:
  %a = phi i32 [ 1, %entry ], [ %a.next, %twice ]
  %a.next = mul i32 %a, 2
  %a.done = icmp sgt i32 %a.next, %limit
  br i1 %a.done, label %done, label %twice, !llvm.loop !0

thrice:
  %b = phi i32 [ 1, %entry ], [ %b.next, %thrice ]
  %b.next = mul i32 %b, 3
  %b.done = icmp sgt i32 %b.next, %limit
  br i1 %b.done, label %done, label %thrice, !llvm.loop !1

done:
  %power = phi i32 [ %a.next, %twice ], [ %b.next, %thrice ]
  store i32 %power, i32 addrspace(1)* %out
  ret void
}

!0 = distinct !{!0, !2}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.unroll.disable"}
