#pragma once

#include "../portable/portable.h"

// Sums over the items of a group, in their order.
namespace scan {

template <typename T>
struct Prefix {
  T before;  // Of the items before this one.
  T total;
};

// In shared memory.
template <typename T, int Items>
struct Prefixes {
  T of_sub_group[Items];

  // From the same within each sub-group, whose total only its last lane need know.
  DEVICE Prefix<T> join(T before, T total) {
    const int own = gpu::item() / gpu::lanes();
    if (gpu::lane() == gpu::lanes() - 1) of_sub_group[own] = total;
    gpu::barrier();
    T all = 0;
    for (int other = 0; other < Items / gpu::lanes(); ++other) {
      if (other == own) before += all;
      all += of_sub_group[other];
    }
    gpu::barrier();
    return {before, all};
  }

  DEVICE Prefix<T> of_values(T mine) {
    T sum = mine;
    // For a lone item this loop never runs, and left in it hangs DPC++: see the case llvm-187381.
    if constexpr (Items > 1) {
      for (int reach = 1; reach < gpu::lanes(); reach *= 2) {
        const T earlier = gpu::of_lane(sum, gpu::max(gpu::lane() - reach, 0));
        if (gpu::lane() >= reach) sum += earlier;
      }
    }
    return join(sum - mine, sum);
  }

  DEVICE Prefix<T> of_votes(bool vote) {
    const u64 votes = gpu::ballot(vote);
    return join(gpu::votes_below(votes), gpu::popcount(votes));
  }
};

}  // namespace scan
