// The prototype of an indirect call is labelled prototype_N, which hides a symbol of the program with
// that name.
// BUG: https://github.com/llvm/llvm-project/pull/205639
// KIND: invalid-output
// AFFECTS: llvm, dpcpp
// SIGNATURE: prototype_0 : .callprototype
// RUN: %cuda --offload-arch=sm_75 -O2 -S %s -o %t.ptx
// RUN: FileCheck %s --implicit-check-not='{{^[[:space:]]*}}prototype_0 :' < %t.ptx
// RUN: ptxas -c -arch=sm_75 %t.ptx -o %t.cubin

// CHECK: .extern .func {{.*}}prototype_0
// CHECK: .callprototype
extern "C" __attribute__((device)) int prototype_0(int);
__attribute__((device)) int relay(int (*f)(int (*)(int))) { return f(prototype_0); }
