// To compare an argument with the type deduced for a reference, clang replaces its qualifiers. An array's
// address space lies on its element, and so stays, and the array is then both private and generic.
// BUG: unreported
// KIND: crash
// AFFECTS: llvm >=19 with assertions
// SIGNATURE: getAddressSpace() == qs.getAddressSpace() || !hasAddressSpace() || !qs.hasAddressSpace()
// BREAKS: kernels/fft/(llvm-)?spirv-.*
// RUN: %clang_cc1 -triple nvptx64-nvidia-cuda -target-cpu sm_75 -cl-std=clc++ -O2 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

template <class T> struct Box {
  T value;
};

template <class T> T second(Box<T> (&boxes)[2]) { return boxes[1].value; }

// CHECK: .entry pick(
// CHECK: {{(mov|st\.global)\..32.*, 7;}}
kernel void pick(global int *out) {
  Box<int> boxes[2] = {{5}, {7}};
  *out = second(boxes);
}
