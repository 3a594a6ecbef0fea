// A kernel's pointer parameter must point to a type of standard layout. Clang asks that of a class
// template's specialisation without instantiating it, and takes the incomplete type for a bad one.
// BUG: https://github.com/llvm/llvm-project/issues/58590
// KIND: rejects-valid
// AFFECTS: llvm >=13, dpcpp
// SIGNATURE: '__global Complex<float> *__private' cannot be used as the type of a kernel parameter
// RUN: %clang_cc1 -triple nvptx64-nvidia-cuda -target-cpu sm_75 -cl-std=clc++ -O2 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

template <class T> struct Complex {
  T re, im;
};

// CHECK: .entry conjugate(
// CHECK: st.global
kernel void conjugate(global Complex<float> *z) { z->im = -z->im; }
