// The front end overlooks a concept on an `auto` template parameter, and so takes a partial specialisation
// that differs only in that concept for a second primary template.
// BUG: https://github.com/NVIDIA/cccl/issues/8138
// KIND: rejects-valid
// AFFECTS: nvcc <12.5
// SIGNATURE: a template argument list is not allowed in a declaration of a primary template
// NOTE: The report is of NVRTC, which has the same front end as nvcc.
// RUN: %nvcc -std=c++20 -arch=sm_75 -ptx %s -o %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
// RUN: %assay exec %t.ptx --device ptx-sim --kernel registers out:i32:2 | FileCheck %s

template <class T> concept Wide = sizeof(T) == 8;

template <auto value> struct Cost {
  static constexpr int registers = 1;
};
template <Wide auto value> struct Cost<value> {
  static constexpr int registers = 2;
};

// CHECK: arg0: 1 2{{$}}
extern "C" __global__ void registers(int *out) {
  out[0] = Cost<7>::registers;
  out[1] = Cost<7LL>::registers;
}
