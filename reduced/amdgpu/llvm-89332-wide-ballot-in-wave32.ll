; A ballot became a comparison with the type of its result. For 64 bits on a wave of 32 lanes, no instruction
; matched that.
; BUG: https://github.com/llvm/llvm-project/issues/89332
; KIND: crash
; AFFECTS: llvm <17
; SIGNATURE: Cannot select: {{.*}}i64 = SETCC
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O2 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim --kernel first_voter --block 8 u32:3 out:u64:1 | FileCheck %s

; Lanes 3 to 7 vote.
; CHECK: arg1: 3{{$}}
define amdgpu_kernel void @first_voter(i32 %least, i64 addrspace(1)* %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %vote = icmp uge i32 %lane, %least
  %votes = call i64 @llvm.amdgcn.ballot.i64(i1 %vote)
  %leader = icmp eq i32 %lane, 0
  br i1 %leader, label %report, label %done
report:
  %first = call i64 @llvm.cttz.i64(i64 %votes, i1 false)
  store i64 %first, i64 addrspace(1)* %out
  br label %done
done:
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i64 @llvm.amdgcn.ballot.i64(i1)
declare i64 @llvm.cttz.i64(i64, i1)
