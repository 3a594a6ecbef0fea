// A deduction guide with no target attribute counted as a host function, so device code could not use
// it.
// BUG: https://github.com/llvm/llvm-project/issues/146646
// KIND: rejects-valid
// AFFECTS: llvm <22, dpcpp
// SIGNATURE: no viable constructor or deduction guide for deduction of template arguments of 'View'
// RUN: %cuda --offload-arch=sm_75 -std=c++17 -O2 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

template <class T> struct View {
  template <class P> __attribute__((device)) View(P) {}
};
template <class T> View(T *) -> View<T>;

// CHECK: .entry look(
extern "C" __attribute__((global)) void look(float *data) { View view(data); }
