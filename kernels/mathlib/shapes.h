#pragma once

// For the device and the host alike.
//
// Each item has MATHLIB_LANES arguments, and passes them as vectors of 1, 2, 3, 4, 8 and 16, which
// begin at the lanes below. It does so once for each address space of the pointer: global, local,
// private, generic. The results are laid out [space][item][lane].
#define MATHLIB_ITEMS 16
#define MATHLIB_SPACES 4

// Vectors are aligned to their size, and one of 3 has that of 4. So lanes 1 and 7 are spare, and 7
// is the padding that a store of 3 may overwrite.
#define MATHLIB_LANES 48
#define MATHLIB_WIDTHS(X, ...) \
  X(, 0, __VA_ARGS__)          \
  X(2, 2, __VA_ARGS__) X(3, 4, __VA_ARGS__) X(4, 32, __VA_ARGS__) X(8, 8, __VA_ARGS__) X(16, 16, __VA_ARGS__)
