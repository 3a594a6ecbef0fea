// Fused attention, softmax(Q K' / sqrt(width)) V, in bfloat16 with sums in float. The scores are never
// stored: the softmax is online, and rescales what it has so far whenever the greatest score grows.

#include "../portable/packed.h"
#include "shapes.h"

namespace attention {

constexpr int kGroup = gpu::group_size<kItems>;
constexpr float kMasked = -1e30F;

// An item's part of a query and of its output. The items of a team take the columns in turn.
template <int Width>
struct Row {
  static constexpr int kOwn = Width / gpu::kTeam;

  float query[kOwn];
  float output[kOwn];
  float greatest;
  float weights;

  static DEVICE int column(int own) { return (own * gpu::kTeam) + (gpu::item() % gpu::kTeam); }

  DEVICE void begin(const GLOBAL u16* queries, float scale) {
    UNROLL for (int own = 0; own < kOwn; ++own) {
      query[own] = scale * gpu::from_bfloat(queries[column(own)]);
      output[own] = 0;
    }
    greatest = kMasked;
    weights = 0;
  }

  // Takes in a few keys with their values, of which it sees the first `visible`.
  DEVICE void attend(const u16* keys, const u16* values, int visible) {
    float scores[kKeysAtOnce];
    float new_greatest = greatest;
    UNROLL for (int key = 0; key < kKeysAtOnce; ++key) {
      float part = 0;
      UNROLL for (int own = 0; own < kOwn; ++own) part +=
          query[own] * gpu::from_bfloat(keys[(key * Width) + column(own)]);
      const float score = gpu::team_sum(part);
      scores[key] = key < visible ? score : kMasked;
      new_greatest = gpu::max(new_greatest, scores[key]);
    }
    const float decay = gpu::exp(greatest - new_greatest);
    greatest = new_greatest;
    weights *= decay;
    UNROLL for (int own = 0; own < kOwn; ++own) output[own] *= decay;
    UNROLL for (int key = 0; key < kKeysAtOnce; ++key) {
      const float weight = gpu::exp(scores[key] - greatest);
      weights += weight;
      UNROLL for (int own = 0; own < kOwn; ++own) output[own] +=
          weight * gpu::from_bfloat(values[(key * Width) + column(own)]);
    }
  }
};

// The matrices have `length` rows for each head. With a causal mask a query sees no later key.
template <int Width, bool Causal>
DEVICE void attend(const GLOBAL u16* queries, const GLOBAL u16* keys, const GLOBAL u16* values,
                   GLOBAL u16* out, GLOBAL float* normalisers, int length, int tile, float scale,
                   u16* staged) {
  constexpr int kTeams = kGroup / gpu::kTeam;
  constexpr int kSlots = kQueries / kTeams;
  const int groups_in_head = (length + kQueries - 1) / kQueries;
  const i64 head = i64{gpu::group() / groups_in_head} * length;
  const int first = gpu::group() % groups_in_head * kQueries;
  const int own_first = first + (gpu::item() / gpu::kTeam);
  u16* staged_values = staged + (tile * Width);

  // A team beyond the last query repeats that one, since it must come to every shuffle.
  Row<Width> rows[kSlots];
  for (int slot = 0; slot < kSlots; ++slot)
    rows[slot].begin(queries + ((head + gpu::min(own_first + slot, length - 1)) * Width), scale);

  const int end = Causal ? gpu::min(first + kQueries, length) : length;
  for (int base = 0; base < end; base += tile) {
    const int count = gpu::min(tile, end - base);
    for (int at = gpu::item(); at < tile * Width; at += kGroup) {
      const bool exists = at < count * Width;
      staged[at] = exists ? keys[((head + base) * Width) + at] : 0;
      staged_values[at] = exists ? values[((head + base) * Width) + at] : 0;
    }
    gpu::barrier();
    for (int slot = 0; slot < kSlots; ++slot) {
      const int visible = Causal ? gpu::min(own_first + slot + 1, end) : end;
      for (int key = 0; key < count; key += kKeysAtOnce)
        rows[slot].attend(staged + (key * Width), staged_values + (key * Width), visible - base - key);
    }
    gpu::barrier();
  }

  for (int slot = 0; slot < kSlots && own_first + slot < length; ++slot) {
    const Row<Width>& row = rows[slot];
    const i64 query = head + own_first + slot;
    UNROLL for (int own = 0; own < Row<Width>::kOwn; ++own) out[(query * Width) + Row<Width>::column(own)] =
        gpu::to_bfloat(row.output[own] / row.weights);
    if (gpu::item() % gpu::kTeam == 0) normalisers[query] = row.weights * gpu::exp(row.greatest);
  }
}

}  // namespace attention

#define ATTENTION_KERNEL(name, width, is_causal)                                                      \
  KERNEL_WITH_DYNAMIC_SHARED(                                                                         \
      name, attention::kItems,                                                                        \
      (const GLOBAL u16* queries, const GLOBAL u16* keys, const GLOBAL u16* values, GLOBAL u16* out,  \
       GLOBAL float* normalisers, int length, int tile, float scale)) {                               \
    DYNAMIC_SHARED(u16, staged, 2 * attention::kMostKeysInTile * width);                              \
    attention::attend<width, is_causal>(queries, keys, values, out, normalisers, length, tile, scale, \
                                        staged);                                                      \
  }

ATTENTION_KERNEL(attention_16, 16, false)
ATTENTION_KERNEL(attention_32_causal, 32, true)
