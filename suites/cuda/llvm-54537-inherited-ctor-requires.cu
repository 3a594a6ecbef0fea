// To infer the target of an implicit member, clang resolved overloads while the class was still being
// completed, and crashed on an inherited constructor's constraint. (The cause is inferred from the
// stack trace.)
// BUG: https://github.com/llvm/llvm-project/issues/54537
// KIND: crash
// AFFECTS: llvm >=14 <15
// SIGNATURE: Segmentation fault
// SIGNATURE-AND: parsing struct/union/class body 'Staging'
// SIGNATURE-AND: inferCUDATargetForImplicitSpecialMember
// RUN: %cuda --offload-arch=sm_75 -std=c++20 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

template <int N> struct Buffer { Buffer(long size = 16) requires(N > 4); };
struct Staging : Buffer<8> { using Buffer<8>::Buffer; };

// CHECK: .entry unrelated(
extern "C" __attribute__((global)) void unrelated() {}
