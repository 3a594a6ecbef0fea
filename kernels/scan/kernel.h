// The inclusive prefix sum, and stream compaction. Each takes two launches: in the first every group sums its
// share of the input, and in the second it goes through that again, from the sum of the earlier shares.

#include "prefix.h"
#include "shapes.h"

namespace scan {

constexpr int kGroup = gpu::group_size<kItems>;

template <typename T>
using Scratch = Prefixes<T, kGroup>;

template <typename T>
DEVICE T sum_of(const GLOBAL T* in, int begin, int end, Scratch<T>& scratch) {
  T mine = 0;
  for (int i = begin + gpu::item(); i < end; i += kGroup) mine += in[i];
  return scratch.of_values(mine).total;
}

template <typename T>
DEVICE void sum_share(const GLOBAL T* in, int length, int share, GLOBAL T* totals, Scratch<T>& scratch) {
  const int begin = gpu::group() * share;
  const T total = sum_of<T>(in, begin, gpu::min(begin + share, length), scratch);
  if (gpu::item() == 0) totals[gpu::group()] = total;
}

template <typename T>
DEVICE void scan_share(const GLOBAL T* in, int length, int share, const GLOBAL T* totals, GLOBAL T* out,
                       Scratch<T>& scratch) {
  const int begin = gpu::group() * share;
  const int end = gpu::min(begin + share, length);
  T carried = sum_of<T>(totals, 0, gpu::group(), scratch);
  for (int step = begin; step < end; step += kGroup * kRun) {
    const int first = step + (gpu::item() * kRun);
    T sums[kRun];
    T mine = 0;
    UNROLL for (int i = 0; i < kRun; ++i) sums[i] = mine += first + i < end ? in[first + i] : 0;
    const Prefix<T> prefix = scratch.of_values(mine);
    UNROLL for (int i = 0; i < kRun; ++i) {
      if (first + i < end) out[first + i] = carried + prefix.before + sums[i];
    }
    carried += prefix.total;
  }
}

// Calls keep(place, index) for the elements of this group's share that are below `limit`, with places from
// `first_place` on, and gives the place after the last.
template <typename Keep>
DEVICE u32 select(const GLOBAL u32* in, int length, int share, u32 limit, u32 first_place,
                  Scratch<u32>& scratch, Keep keep) {
  const int begin = gpu::group() * share;
  const int end = gpu::min(begin + share, length);
  for (int step = begin; step < end; step += kGroup) {
    const int index = step + gpu::item();
    const bool is_kept = index < end && in[index] < limit;
    const Prefix<u32> prefix = scratch.of_votes(is_kept);
    if (is_kept) keep(first_place + prefix.before, index);
    first_place += prefix.total;
  }
  return first_place;
}

}  // namespace scan

#define SCAN_KERNELS(T)                                                                                  \
  KERNEL(scan_totals_##T, scan::kItems, (const GLOBAL T* in, int length, int share, GLOBAL T* totals)) { \
    SHARED(scan::Scratch<T>, scratch);                                                                   \
    scan::sum_share<T>(in, length, share, totals, scratch);                                              \
  }                                                                                                      \
  KERNEL(scan_sums_##T, scan::kItems,                                                                    \
         (const GLOBAL T* in, int length, int share, const GLOBAL T* totals, GLOBAL T* out)) {           \
    SHARED(scan::Scratch<T>, scratch);                                                                   \
    scan::scan_share<T>(in, length, share, totals, out, scratch);                                        \
  }

SCAN_KERNELS(u32)
SCAN_KERNELS(u64)

KERNEL(scan_count_kept, scan::kItems,
       (const GLOBAL u32* in, int length, int share, u32 limit, GLOBAL u32* counts)) {
  SHARED(scan::Scratch<u32>, scratch);
  const u32 count = scan::select(in, length, share, limit, 0, scratch, [](u32, int) INLINE {});
  if (gpu::item() == 0) counts[gpu::group()] = count;
}

KERNEL(scan_compact, scan::kItems,
       (const GLOBAL u32* in, int length, int share, u32 limit, const GLOBAL u32* counts, GLOBAL u32* out)) {
  SHARED(scan::Scratch<u32>, scratch);
  const u32 first_place = scan::sum_of<u32>(counts, 0, gpu::group(), scratch);
  scan::select(in, length, share, limit, first_place, scratch,
               [&](u32 place, int index) INLINE { out[place] = in[index]; });
}
