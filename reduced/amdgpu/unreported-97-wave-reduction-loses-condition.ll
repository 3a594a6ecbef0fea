; A reduction over the wave is expanded to a loop that sets the scalar condition code, although its pseudo
; instruction does not say so. A branch after it takes the loop's last comparison for its own.
; BUG: unreported
; KIND: wrong-code
; AFFECTS: llvm <23, dpcpp
; SIGNATURE: arg0: 3 0{{ *$}}
; SIGNATURE: Using an undefined physical register
; SIGNATURE-AND: implicit $scc
; BREAKS: fuzz/hip-.*/([^+]+\+)?warp\.\w+\.i\d+\+(loop|if|switch)\.[^+]+(\+[^+]+)?
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim --kernel greatest --block 4 buf:u32:9,9 u32:0 | FileCheck %s
; REQUIRES: llvm-17+

; CHECK: arg0: 9 0{{$}}
define amdgpu_kernel void @greatest(ptr addrspace(1) %out, i32 %count) {
start:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %is_any = icmp ne i32 %count, 0
  %mask = sext i1 %is_any to i32
  %mark = and i32 %mask, 7
  %is_none = icmp eq i32 %mark, 0
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  %most = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %lane, i32 0)
  br i1 %is_none, label %end, label %report
report:
  store i32 %most, ptr addrspace(1) %out
  br label %end
end:
  store i32 %mark, ptr addrspace(1) %second
  ret void
}
declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.wave.reduce.umax.i32(i32, i32)
