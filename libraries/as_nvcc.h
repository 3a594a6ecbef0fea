#pragma once
#pragma clang system_header

// It is included before a source that was written for nvcc and is given to clang. nvcc has min and max for
// the host too, and clang reads the host's code even when it compiles for the device alone.

template <typename A, typename B>
using assay_common_number = decltype(+A() + +B());

template <typename A, typename B>
__attribute__((host)) inline assay_common_number<A, B> min(A first, B second) {
  return second < first ? second : first;
}

template <typename A, typename B>
__attribute__((host)) inline assay_common_number<A, B> max(A first, B second) {
  return first < second ? second : first;
}
