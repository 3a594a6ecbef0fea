// A deduction guide with no target attribute counted as a host function, so device code could not use
// it.
// BUG: https://github.com/llvm/llvm-project/issues/146646
// KIND: rejects-valid
// AFFECTS: llvm <22, dpcpp
// SIGNATURE: no viable constructor or deduction guide for deduction of template arguments of 'Span'
// RUN: %hip --offload-arch=gfx906 -std=c++17 -O2 -emit-llvm -c %s -o %t.bc
// RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O2 -filetype=obj %t.bc -o %t.o
// RUN: llvm-objdump -d %t.o | FileCheck %s

// CHECK: width{{.*}}>:
// CHECK: {{_mov_b32.*, 7 }}
template <class T> struct Span { T first, last; };
template <class T> Span(T, T) -> Span<T>;

__attribute__((global)) void width(int *out) {
  Span s{2, 9};
  *out = s.last - s.first;
}
