// A struct inside a class template is instantiated only when it is needed. Clang checked the layout of
// a kernel's reference parameter before that, and took the incomplete type for a bad one.
// BUG: https://github.com/llvm/llvm-project/issues/57881
// KIND: rejects-valid
// AFFECTS: llvm >=13 <16, dpcpp <2024
// SIGNATURE: '__global Filter<int>::Settings &__private' cannot be used as the type of a kernel parameter
// RUN: %clang_cc1 -triple nvptx64-nvidia-cuda -target-cpu sm_75 -cl-std=clc++ -O2 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

template <class T> struct Filter {
  struct Settings {
    T gain;
  };
};

// CHECK: .entry amplify(
// CHECK: st.global
kernel void amplify(global Filter<int>::Settings &settings, global int *x) { *x *= settings.gain; }
