// A class template's static array takes its bound from its initialiser. Once the array is declared again
// outside the class, as C++14 required, the front end takes the bound to be unknown. (The cause is inferred.)
// BUG: https://github.com/fastfloat/fast_float/issues/246
// KIND: rejects-valid
// AFFECTS: nvcc <12.5
// SIGNATURE: error: incomplete type is not allowed
// RUN: %nvcc -std=c++17 -arch=sm_75 -ptx %s -o %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
// RUN: %assay exec %t.ptx --device ptx-sim --kernel count out:i32:1 | FileCheck %s

template <class T> struct Primes {
  static constexpr T first[] = {2, 3, 5, 7, 11};
};
template <class T> constexpr T Primes<T>::first[];

// CHECK: arg0: 5{{$}}
extern "C" __global__ void count(int *out) { *out = sizeof(Primes<int>::first) / sizeof(int); }
