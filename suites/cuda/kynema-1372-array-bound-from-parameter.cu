// cudafe++ fails an assertion when it prints an array type whose bound calls a static member through a
// function's parameter, and whose element type is a dependent decltype. (The cause is inferred.)
// BUG: https://github.com/kynema/kynema-ugf/pull/1372
// KIND: crash
// AFFECTS: nvcc <12.5
// SIGNATURE: in form_array_declarator
// RUN: %nvcc -std=c++17 -arch=sm_75 %s -o %t
// RUN: %t | FileCheck %s

#include <cstdio>

template <class Array> struct Storage {
  Array elements;
};

struct Quad {
  static constexpr int corners() { return 4; }
};

template <class Shape> int bytes(Shape shape) {
  using Index = decltype(shape.corners());
  Storage<Index[shape.corners()]> indices;
  return sizeof indices;
}

// There are four indices of four bytes each.
// CHECK: bytes 16{{$}}
int main() { std::printf("bytes %d\n", bytes(Quad())); }
