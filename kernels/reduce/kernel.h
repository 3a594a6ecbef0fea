// Sum, min, max and argmax in three shapes. Stands for dpctl.
//
// `tree` and `wide` give each group `share` elements and one result; a second launch reduces those.

#include "operations.h"
#include "shapes.h"

namespace reduce {

constexpr int kGroup = gpu::group_size<kItems>;

template <typename Op>
struct Partials {
  typename Op::Partial of[kGroup];
};

// One item for each output, walking an axis whose elements lie `stride` apart.
template <typename Op, typename T>
DEVICE void strided(const GLOBAL T* in, i64 length, i64 stride, i64 outputs, GLOBAL T* values,
                    GLOBAL i64* indices) {
  const i64 output = gpu::global_item();
  if (output >= outputs) return;
  auto result = Op::identity();
  for (i64 i = 0; i < length; ++i) result = Op::combine(result, Op::of(in[output + (i * stride)], i));
  Op::store(result, values + output, indices + output);
}

template <typename Op, typename T>
DEVICE void tree(const GLOBAL T* in, i64 length, i64 share, GLOBAL T* values, GLOBAL i64* indices,
                 Partials<Op>& partials) {
  const int item = gpu::item();
  const i64 begin = gpu::group() * share;
  const i64 end = gpu::min(begin + share, length);
  auto mine = Op::identity();
  for (i64 i = begin + item; i < end; i += kGroup) mine = Op::combine(mine, Op::of(in[i], i));
  partials.of[item] = mine;
  for (int reach = kGroup / 2; reach > 0; reach /= 2) {
    gpu::barrier();
    if (item < reach) partials.of[item] = Op::combine(partials.of[item], partials.of[item + reach]);
  }
  if (item == 0) Op::store(partials.of[0], values + gpu::group(), indices + gpu::group());
}

template <typename T, int Bytes>
struct alignas(kWideBytes) Packet {
  static constexpr int kSize = Bytes / sizeof(T);
  T of[kSize];
};

// This item's part of [begin, end), in packets as far as they go.
template <typename Op, typename T>
DEVICE typename Op::Partial read_wide(const GLOBAL T* in, i64 begin, i64 end) {
  // A lone item takes a line of the cache at once, with a partial result for each element: its vector unit
  // then has independent chains. argmax gains nothing by that. Its loads are from parts that lie far apart,
  // since a core's prefetcher runs only so far ahead of each.
  constexpr bool kVectorised = gpu::kOneItem && sizeof(typename Op::Partial) == sizeof(T);
  constexpr int kLoads = kVectorised ? 4 : kWideLoads;
  using Wide = Packet<T, kVectorised ? 64 : kWideBytes>;
  constexpr int kChains = kVectorised ? Wide::kSize : 1;
  constexpr i64 kStep = i64{kLoads} * kGroup * Wide::kSize;

  typename Op::Partial chains[kChains];
  for (int chain = 0; chain < kChains; ++chain) chains[chain] = Op::identity();
  const i64 apart = gpu::kOneItem ? (end - begin) / kStep * Wide::kSize : kGroup * Wide::kSize;
  for (i64 at = begin; begin + kStep <= end; begin += kStep, at += gpu::kOneItem ? Wide::kSize : kStep) {
    UNROLL for (int load = 0; load < kLoads; ++load) {
      const i64 first = at + (load * apart) + (gpu::item() * Wide::kSize);
      const Wide packet = *reinterpret_cast<const GLOBAL Wide*>(in + first);
      for (int i = 0; i < Wide::kSize; ++i) {
        chains[i % kChains] = Op::combine(chains[i % kChains], Op::of(packet.of[i], first + i));
      }
    }
  }
  auto mine = chains[0];
  for (int chain = 1; chain < kChains; ++chain) mine = Op::combine(mine, chains[chain]);
  for (i64 i = begin + gpu::item(); i < end; i += kGroup) mine = Op::combine(mine, Op::of(in[i], i));
  return mine;
}

template <typename Op, typename T>
DEVICE void wide(const GLOBAL T* in, i64 length, i64 share, GLOBAL T* values, GLOBAL i64* indices,
                 Partials<Op>& partials) {
  const i64 begin = gpu::group() * share;
  auto mine = read_wide<Op>(in, begin, gpu::min(begin + share, length));
  // For a lone item this loop never runs, and left in it hangs DPC++: see the case llvm-187381.
  if constexpr (!gpu::kOneItem) {
    for (int mask = gpu::lanes() / 2; mask > 0; mask /= 2)
      mine = Op::combine(mine, gpu::shuffle_xor(mine, mask));
  }
  if (gpu::lane() == 0) partials.of[gpu::item() / gpu::lanes()] = mine;
  gpu::barrier();
  if (gpu::item() == 0) {
    for (int other = 1; other < kGroup / gpu::lanes(); ++other) mine = Op::combine(mine, partials.of[other]);
    Op::store(mine, values + gpu::group(), indices + gpu::group());
  }
}

}  // namespace reduce

#define REDUCE_GROUP_KERNEL(shape, operation, T)                                               \
  KERNEL(reduce_##shape##_##operation##_##T, reduce::kItems,                                   \
         (const GLOBAL T* in, i64 length, i64 share, GLOBAL T* values, GLOBAL i64* indices)) { \
    SHARED(reduce::Partials<reduce::operation<T>>, partials);                                  \
    reduce::shape<reduce::operation<T>>(in, length, share, values, indices, partials);         \
  }

#define REDUCE_KERNELS(operation, T)                                                                         \
  KERNEL(reduce_strided_##operation##_##T, reduce::kItems,                                                   \
         (const GLOBAL T* in, i64 length, i64 stride, i64 outputs, GLOBAL T* values, GLOBAL i64* indices)) { \
    reduce::strided<reduce::operation<T>>(in, length, stride, outputs, values, indices);                     \
  }                                                                                                          \
  REDUCE_GROUP_KERNEL(tree, operation, T)                                                                    \
  REDUCE_GROUP_KERNEL(wide, operation, T)

REDUCE_OPERATIONS_AND_TYPES(REDUCE_KERNELS)
