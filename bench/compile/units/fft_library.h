// As an FFT library builds them: one template, instantiated for many lengths and factorisations.

#include "../../../kernels/fft/kernel.h"

#define BOTH_LAYOUTS(length, T, width, items, ...)                           \
  FFT_KERNEL(rows, length, T, width, items, (__VA_ARGS__), 1, (__VA_ARGS__)) \
  FFT_KERNEL(columns, length, T, width, items, (__VA_ARGS__), 1, (__VA_ARGS__))

#define LENGTHS(T)                      \
  BOTH_LAYOUTS(16, T, 32, 128, 4, 4)    \
  BOTH_LAYOUTS(25, T, 32, 160, 5, 5)    \
  BOTH_LAYOUTS(32, T, 16, 64, 8, 4)     \
  BOTH_LAYOUTS(50, T, 16, 80, 10, 5)    \
  BOTH_LAYOUTS(125, T, 4, 100, 5, 5, 5) \
  BOTH_LAYOUTS(512, T, 2, 128, 8, 8, 8)

LENGTHS(f32)
