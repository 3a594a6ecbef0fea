; The result of a call was loaded at its own width, and no instruction loads 24 bits.
; BUG: https://github.com/llvm/llvm-project/issues/55764
; KIND: crash
; AFFECTS: llvm <15
; SIGNATURE: {{Cannot select: .*NVPTXISD::LoadParam<}}
; RUN: %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx70 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: ptxas -c -arch=sm_75 %t.ptx -o %t.cubin

declare i24 @fetch_rgb(i32)

; CHECK: .func save_pixel(
; CHECK: call
; CHECK: ld.param{{.*}}[retval0
define void @save_pixel(i32 %slot, i24* %out) {
  %rgb = call i24 @fetch_rgb(i32 %slot)
  store i24 %rgb, i24* %out
  ret void
}
