; A global's initialiser is translated before the global, so one that points into itself recurses until
; the stack runs out.
; BUG: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues/1393
; KIND: crash
; AFFECTS: llvm-spirv, dpcpp
; SIGNATURE: Segmentation fault
; SIGNATURE-AND: {{LLVMToSPIRV|\b200 +llvm-spirv +0x}}
; UNSUPPORTED: dpcpp && !dpcpp-2024+
; NOTE: DPC++ 2022 has no way to turn IR text into bitcode.
; RUN: %llvm-as %s -o %t.bc
; RUN: if %llvm-spirv %t.bc -o %t.spv 2> %t.err; \
; RUN:   then spirv-val %t.spv && %assay exec %t.spv --kernel read_cursor out:i16:1 | FileCheck %s; \
; RUN:   else FileCheck %s --check-prefix=REFUSED \
; RUN:   --implicit-check-not='{{Stack dump|in backend}}' < %t.err; fi

target triple = "spir64-unknown-unknown"

%ring = type { [4 x i16], i16 addrspace(2)* }
@wheel = addrspace(2) constant %ring {
  [4 x i16] [i16 3, i16 5, i16 8, i16 13],
  i16 addrspace(2)* getelementptr (%ring, %ring addrspace(2)* @wheel, i64 0, i32 0, i64 2) }

; The translator either finds a way to write the initialiser, or says why it cannot.
; CHECK: arg0: 8{{$}}
; REFUSED: {{wheel|[Ii]nitializer|[Rr]ecursi|[Cc]ycl|[Cc]ircular|[Ss]elf-}}
define spir_kernel void @read_cursor(i16 addrspace(1)* %out) {
  %slot = getelementptr inbounds %ring, %ring addrspace(2)* @wheel, i64 0, i32 1
  %cursor = load i16 addrspace(2)*, i16 addrspace(2)* addrspace(2)* %slot, align 8
  %v = load i16, i16 addrspace(2)* %cursor, align 2
  store i16 %v, i16 addrspace(1)* %out, align 2
  ret void
}
