#pragma once

// The FFT kernels, for the device and the host alike.
//
// Layout rows: each transform is contiguous. Layout columns: the data is a matrix with a transform
// in each column, and a group takes a block of adjacent columns.
//
// X(layout, length, type, transforms in a GPU's group, items in it, (radices), transforms in the CPU's,
// (radices)) The CPU's radices are the fastest that were found on a Zen 3, with LLVM 22.
#define FFT_LIST(...) __VA_ARGS__
#define FFT_SHAPES_UP_TO_48K(X)                               \
  X(rows, 64, f32, 16, 128, (8, 8), 16, (8, 8))               \
  X(rows, 64, f64, 16, 128, (8, 8), 16, (4, 16))              \
  X(rows, 100, f32, 16, 160, (10, 10), 8, (5, 5, 4))          \
  X(rows, 100, f64, 16, 80, (4, 5, 5), 4, (5, 5, 4))          \
  X(rows, 256, f32, 4, 128, (8, 8, 4), 4, (8, 4, 8))          \
  X(rows, 256, f64, 2, 128, (4, 4, 4, 4), 2, (4, 4, 4, 4))    \
  X(rows, 1024, f32, 2, 128, (8, 16, 8), 1, (16, 8, 8))       \
  X(rows, 1024, f64, 1, 64, (8, 16, 8), 1, (4, 4, 8, 8))      \
  X(rows, 4096, f32, 1, 256, (8, 8, 8, 8), 1, (16, 16, 4, 4)) \
  X(columns, 64, f32, 16, 128, (8, 8), 16, (8, 8))            \
  X(columns, 100, f64, 8, 80, (10, 10), 8, (10, 10))          \
  X(columns, 256, f64, 4, 128, (8, 8, 4), 4, (8, 8, 4))       \
  X(columns, 1024, f32, 4, 256, (16, 8, 8), 8, (16, 8, 8))

#define FFT_SHAPES_OF_64K(X) X(rows, 4096, f64, 1, 256, (8, 8, 8, 8), 1, (4, 4, 4, 4, 4, 4))

// For the compile-time benchmark, whose heavy instantiation is in units of its own.
#ifdef FEW_SHAPES
#undef FFT_SHAPES_UP_TO_48K
#undef FFT_SHAPES_OF_64K
#define FFT_SHAPES_UP_TO_48K(X) \
  X(rows, 1024, f32, 2, 128, (8, 16, 8), 1, (8, 16, 8)) X(columns, 100, f64, 8, 80, (10, 10), 8, (10, 10))
#define FFT_SHAPES_OF_64K(X)
#endif
