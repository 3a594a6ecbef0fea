; A branch and a later select share the s_and that turns their condition into SCC. The branch does not need
; it, so a late peephole erases it, and the select then reads the carry of an unrelated addition.
; BUG: https://github.com/JuliaGPU/AMDGPU.jl/issues/1015
; KIND: wrong-code
; AFFECTS: llvm >=16, dpcpp
; SIGNATURE: arg2: 6{{\b}}
; BREAKS: conformance/control/hip-gfx9.*/select-beside-branch\.i64\.uniform
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 -filetype=obj %s -o %t.o
; RUN: %assay exec %t.o --device amdgpu-sim --kernel bound i64:7 i64:3 out:i64:1 out:i64:1 | FileCheck %s

; 7 is not less than 3, so the limit is chosen.
; CHECK: arg2: 3{{$}}
; CHECK: arg3: 6{{$}}
define amdgpu_kernel void @bound(i64 %index, i64 %limit, i64 addrspace(1)* %chosen, i64 addrspace(1)* %previous) {
entry:
  %before = add i64 %index, -1
  %inside = icmp slt i64 %index, %limit
  %choice = select i1 %inside, i64 %before, i64 %limit
  br i1 %inside, label %done, label %outside
outside:
  store i64 %choice, i64 addrspace(1)* %chosen
  br label %done
done:
  store i64 %before, i64 addrspace(1)* %previous
  ret void
}
