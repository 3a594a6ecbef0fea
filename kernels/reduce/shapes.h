#pragma once

// For the device and the host alike.
namespace reduce {

constexpr int kItems = 128;

// What `wide` reads at once, and how many such reads an item keeps in flight. A group's share of
// the input starts at a multiple of their product.
constexpr int kWideBytes = 16;
constexpr int kWideLoads = 4;

}  // namespace reduce

#define REDUCE_TYPES(X, operation) \
  X(operation, i8) X(operation, i16) X(operation, i32) X(operation, i64) X(operation, f32) X(operation, f64)
#define REDUCE_OPERATIONS_AND_TYPES(X) \
  REDUCE_TYPES(X, sum) REDUCE_TYPES(X, min) REDUCE_TYPES(X, max) REDUCE_TYPES(X, argmax)

// For the compile-time benchmark, whose heavy instantiation is in units of its own.
#ifdef FEW_SHAPES
#undef REDUCE_OPERATIONS_AND_TYPES
#define REDUCE_OPERATIONS_AND_TYPES(X) X(sum, f32) X(min, i32) X(max, i8) X(argmax, f64)
#endif
