// A conversion from floating point to a 128-bit integer was left to a runtime library, and NVPTX has
// none.
// BUG: https://github.com/llvm/llvm-project/issues/149080
// KIND: crash
// AFFECTS: llvm <23, dpcpp
// SIGNATURE: {{[Uu]nsupported library call operation|Undefined external symbol "(__fixdfti)?"}}
// SIGNATURE: Don't know how to expand this XINT_TO_FP!
// BREAKS: conformance/convert/cuda-.*/(fpto[su]i(\.sat)?\.\w+|[su]itofp)\.(v2)?i(65|128)\..*
// RUN: %cuda --offload-arch=sm_75 -O2 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

// There is no runtime library to call, so the conversion must be done in line.
// CHECK-NOT: __fixdfti
// CHECK: .entry whole_part(
// CHECK: {{st(\.global)?(\.v2)?\.[bu](64|128)}}
extern "C" __attribute__((global)) void whole_part(double x, __int128 *out) { *out = (__int128)x; }
