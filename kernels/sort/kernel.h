// A pass of a stable radix sort, by one digit. In the first launch every group makes a histogram of its share
// of the keys. In the second it works out from all the histograms where its keys of each digit go, and moves
// them.

#include "../scan/prefix.h"
#include "shapes.h"

namespace sort {

constexpr int kGroup = gpu::group_size<kItems>;

struct Counters {
  int of[kDigits];
};

using Scratch = scan::Prefixes<u32, kGroup>;

DEVICE u32 digit_of(u32 key, int first_bit, int bits) { return key >> first_bit & ((1U << bits) - 1); }

DEVICE void find_places(const GLOBAL int* histograms, int groups, Counters& next, Scratch& scratch) {
  u32 smaller = 0;
  for (int step = 0; step < kDigits; step += kGroup) {
    const int digit = step + gpu::item();
    u32 in_all = 0;
    u32 in_earlier_shares = 0;
    for (int group = 0; group < groups; ++group) {
      if (group == gpu::group()) in_earlier_shares = in_all;
      in_all += histograms[(group * kDigits) + digit];
    }
    const scan::Prefix<u32> prefix = scratch.of_values(in_all);
    next.of[digit] = static_cast<int>(smaller + prefix.before + in_earlier_shares);
    smaller += prefix.total;
  }
  gpu::barrier();
}

// The lanes that have a key with the same digit as this one's, found a bit at a time.
DEVICE u64 lanes_alike(bool has_key, u32 digit, int bits) {
  u64 alike = gpu::ballot(has_key);
  for (int bit = 0; bit < bits; ++bit) {
    const bool is_set = (digit >> bit & 1) != 0;
    const u64 votes = gpu::ballot(is_set);
    alike &= is_set ? votes : ~votes;
  }
  return alike;
}

// The first of the lanes that are alike takes places for them all. Sub-groups do so in turn, to keep the
// order.
DEVICE int take_place(bool has_key, u32 digit, int bits, Counters& next) {
  if constexpr (kGroup == 1) return next.of[digit]++;
  const u64 alike = lanes_alike(has_key, digit, bits);
  const int rank = gpu::votes_below(alike);
  u32 first = 0;
  for (int turn = 0; turn < kGroup; turn += gpu::lanes()) {
    if (has_key && rank == 0 && gpu::item() - gpu::lane() == turn)
      first = gpu::shared_add(&next.of[digit], gpu::popcount(alike));
    gpu::barrier();
  }
  const int leader = has_key ? gpu::popcount(~alike & (alike - 1)) : 0;
  return static_cast<int>(gpu::of_lane(first, leader)) + rank;
}

// Calls move(from, to) for each key of this group's share.
template <typename Move>
DEVICE void scatter(const GLOBAL u32* keys, int length, int share, int first_bit, int bits,
                    const GLOBAL int* histograms, Counters& next, Scratch& scratch, Move move) {
  find_places(histograms, (length + share - 1) / share, next, scratch);
  const int begin = gpu::group() * share;
  const int end = gpu::min(begin + share, length);
  for (int step = begin; step < end; step += kGroup) {
    const int from = step + gpu::item();
    const bool has_key = from < end;
    const int to = take_place(has_key, has_key ? digit_of(keys[from], first_bit, bits) : 0, bits, next);
    if (has_key) move(from, to);
  }
}

}  // namespace sort

KERNEL(sort_histogram, sort::kItems,
       (const GLOBAL u32* keys, int length, int share, int first_bit, int bits, GLOBAL int* histograms)) {
  SHARED(sort::Counters, counts);
  for (int digit = gpu::item(); digit < sort::kDigits; digit += sort::kGroup) counts.of[digit] = 0;
  gpu::barrier();
  const int begin = gpu::group() * share;
  const int end = gpu::min(begin + share, length);
  for (int i = begin + gpu::item(); i < end; i += sort::kGroup)
    gpu::shared_add(&counts.of[sort::digit_of(keys[i], first_bit, bits)], 1);
  gpu::barrier();
  for (int digit = gpu::item(); digit < sort::kDigits; digit += sort::kGroup)
    histograms[(gpu::group() * sort::kDigits) + digit] = counts.of[digit];
}

KERNEL(sort_keys, sort::kItems,
       (const GLOBAL u32* keys, int length, int share, int first_bit, int bits, const GLOBAL int* histograms,
        GLOBAL u32* sorted_keys)) {
  SHARED(sort::Counters, next);
  SHARED(sort::Scratch, scratch);
  sort::scatter(keys, length, share, first_bit, bits, histograms, next, scratch,
                [&](int from, int to) INLINE { sorted_keys[to] = keys[from]; });
}

KERNEL(sort_pairs, sort::kItems,
       (const GLOBAL u32* keys, int length, int share, int first_bit, int bits, const GLOBAL int* histograms,
        GLOBAL u32* sorted_keys, const GLOBAL u16* values, GLOBAL u16* sorted_values)) {
  SHARED(sort::Counters, next);
  SHARED(sort::Scratch, scratch);
  sort::scatter(keys, length, share, first_bit, bits, histograms, next, scratch,
                [&](int from, int to) INLINE {
                  sorted_keys[to] = keys[from];
                  sorted_values[to] = values[from];
                });
}
