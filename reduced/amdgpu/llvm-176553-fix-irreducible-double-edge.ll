; When two cases of a switch enter an irreducible cycle at the same block, rerouting the cycle's
; entries lost count of the edges and left a phi that does not match them. (The cause is inferred.)
; BUG: https://github.com/llvm/llvm-project/issues/176553
; KIND: crash
; AFFECTS: llvm <23
; SIGNATURE: PHINode should have one entry for each predecessor of its parent basic block!
; SIGNATURE: std::abs(NumInsertions) <= 1 && "Unbalanced operations!"
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s

; CHECK: <resume>:
; CHECK: {{(global|flat)_store_dword}}
define void @resume(i32 %state, i32 addrspace(1)* %port) {
start:
  switch i32 %state, label %never [ i32 0, label %send
                                    i32 11, label %load
                                    i32 20, label %load
                                    i32 2, label %rest
                                    i32 6, label %rest ]
never:
  unreachable
load:
  %fresh = phi i32 [ 3, %rest ], [ 4, %start ], [ 4, %start ]
  br label %send
send:
  %word = phi i32 [ %fresh, %load ], [ 9, %start ]
  store volatile i32 %word, i32 addrspace(1)* %port
  br label %rest
rest:
  br label %load
}
