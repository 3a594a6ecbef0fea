// As a tensor library builds them: every reduction, fused with each of several element-wise maps.

#include "../../../kernels/reduce/kernel.h"

namespace reduce {

template <typename Op, typename T>
struct OfMagnitudes : Op {
  static DEVICE typename Op::Partial of(T value, i64 index) { return Op::of(gpu::abs(value), index); }
};

template <typename Op, typename T>
struct OfSquares : Op {
  static DEVICE typename Op::Partial of(T value, i64 index) { return Op::of(T(value * value), index); }
};

}  // namespace reduce

#define FUSED(Map, operation, T)                                          \
  KERNEL(Map##_##operation##_##T, reduce::kItems,                         \
         (const T* in, i64 length, i64 share, T* values, i64* indices)) { \
    using Op = reduce::Map<reduce::operation<T>, T>;                      \
    SHARED(reduce::Partials<Op>, partials);                               \
    reduce::tree<Op>(in, length, share, values, indices, partials);       \
  }
#define WITH_EACH_MAP(operation, T) FUSED(OfMagnitudes, operation, T) FUSED(OfSquares, operation, T)

REDUCE_TYPES(WITH_EACH_MAP, sum)
REDUCE_TYPES(WITH_EACH_MAP, min)
REDUCE_TYPES(WITH_EACH_MAP, max)
REDUCE_TYPES(WITH_EACH_MAP, argmax)
