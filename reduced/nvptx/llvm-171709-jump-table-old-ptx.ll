; A dense switch became a jump table even for PTX versions before 6.0, which have no indexed branch.
; BUG: https://github.com/llvm/llvm-project/issues/171709
; KIND: invalid-output
; AFFECTS: llvm >=20 <22, dpcpp >=2025
; SIGNATURE: {{branchtargets.* requires PTX ISA \.version 6\.0}}
; NOTE: The processor's default PTX version, 5.0, is the trigger.
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_60 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

; CHECK: .func dispatch(
; CHECK-COUNT-5: st.volatile
define void @dispatch(i32 %op, i32* %p) {
  switch i32 %op, label %done [ i32 0, label %a  i32 1, label %b  i32 2, label %c
                                i32 3, label %d  i32 4, label %e ]
a:
  store volatile i32 17, i32* %p
  br label %done
b:
  store volatile i32 5, i32* %p
  br label %done
c:
  store volatile i32 91, i32* %p
  br label %done
d:
  store volatile i32 40, i32* %p
  br label %done
e:
  store volatile i32 8, i32* %p
  br label %done
done:
  ret void
}
