// A device function template that is named only in a host template's default argument is never
// instantiated for the device, although a kernel calls it. (The cause is inferred.)
// BUG: https://github.com/germannp/yalla/issues/17
// KIND: invalid-output
// AFFECTS: nvcc
// SIGNATURE: Unresolved extern function '_Z5twiceIfEvPT_'
// RUN: %nvcc -arch=sm_75 -ptx %s -o %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
// RUN: FileCheck %s < %t.ptx

// CHECK: .entry _Z5apply
// CHECK: {{st(\.global)?\.[bf]32}}
template <class T> using Step = void(T *);
template <class T> __device__ void twice(T *x) { *x *= 2; }
template <class T, Step<T> step> __global__ void apply(T *x) { step(x); }
template <class T, Step<T> step = twice<T>> void launch(T *x) { apply<T, step><<<1, 1>>>(x); }

void run(float *x) { launch(x); }
