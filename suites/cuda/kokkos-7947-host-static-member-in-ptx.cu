// An explicit instantiation of a class declared its static member in the device's code, although that member
// exists only on the host. Without optimisation the declaration stayed, and the device link failed.
// BUG: https://github.com/kokkos/kokkos/issues/7947
// KIND: invalid-output
// AFFECTS: llvm <19, dpcpp <2025
// SIGNATURE: Undefined reference to '_ZN4PoolIfE4liveE'
// RUN: %cuda --offload-arch=sm_75 -O0 -fgpu-rdc -S %s -o %t.ptx
// RUN: ptxas -c -arch=sm_75 %t.ptx -o %t.o
// RUN: nvlink -arch=sm_75 %t.o -o %t.cubin
// RUN: %assay exec %t.ptx --device ptx-sim --kernel width out:i32:1 | FileCheck %s

template <class T> struct Pool { static long live; };
template <class T> long Pool<T>::live;
template struct Pool<float>;

// CHECK: arg0: 4{{$}}
extern "C" __attribute__((global)) void width(int *out) { *out = sizeof(float); }
