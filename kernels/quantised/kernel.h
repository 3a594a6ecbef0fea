// A matrix of 8-bit or 4-bit weights times a vector of 8-bit activations, each in blocks with a scale, as
// language models are run. A block's dot product is an integer.

#include "../portable/packed.h"
#include "data.h"

namespace quantised {

constexpr u32 kLowNibbles = 0x0F0F0F0F;

DEVICE int dot_of_bytes(const GLOBAL Block8& block, const GLOBAL Activations& x) {
  int sum = 0;
  UNROLL for (int word = 0; word < kBlockLength / 4; ++word) {
    const u32 weights = block.pairs[2 * word] | u32{block.pairs[(2 * word) + 1]} << 16;
    sum = gpu::add_dot_product(weights, x.words[word], sum);
  }
  return sum;
}

// `decode` makes four weights of the four nibbles in the low halves of a word's bytes.
template <typename Decode>
DEVICE int dot_of_nibbles(const GLOBAL Block4& block, const GLOBAL Activations& x, Decode decode) {
  constexpr int kWords = kBlockLength / 8;
  int sum = 0;
  UNROLL for (int word = 0; word < kWords; ++word) {
    u32 both = 0;
    UNROLL for (int byte = 0; byte < 4; ++byte) both |= u32{block.nibbles[(4 * word) + byte]} << (8 * byte);
    sum = gpu::add_dot_product(decode(both & kLowNibbles), x.words[word], sum);
    sum = gpu::add_dot_product(decode(both >> 4 & kLowNibbles), x.words[kWords + word], sum);
  }
  return sum;
}

// Looks each nibble up in both halves of a table of 16 bytes, and lets its top bit choose.
DEVICE u32 look_up(const GLOBAL u32* table, u32 nibbles) {
  const u32 places = nibbles & 0x07070707;
  return gpu::permute_bytes(gpu::permute_bytes(table[0], table[1], places),
                            gpu::permute_bytes(table[2], table[3], places),
                            0x03020100 | (nibbles & 0x08080808) >> 1);
}

template <typename Block, typename Dot>
DEVICE void multiply(const GLOBAL Block* matrix, const GLOBAL Activations* x, GLOBAL float* y, int rows,
                     int blocks, Dot dot) {
  constexpr int kTeams = gpu::group_size<kItems> / gpu::kTeam;
  const int member = gpu::item() % gpu::kTeam;
  for (int turn = 0; turn < kRowsInGroup; turn += kTeams) {
    const int row = (gpu::group() * kRowsInGroup) + turn + (gpu::item() / gpu::kTeam);
    float part = 0;
    for (int at = member; at < blocks && row < rows; at += gpu::kTeam) {
      const GLOBAL Block& block = matrix[(i64{row} * blocks) + at];
      part += gpu::from_half(block.scale) * x[at].scale * static_cast<float>(dot(block, x[at]));
    }
    const float sum = gpu::team_sum(part);
    if (member == 0 && row < rows) y[row] = sum;
  }
}

}  // namespace quantised

#define QUANTISED_KERNEL(name, Block, dot)                                                        \
  KERNEL(name, quantised::kItems,                                                                 \
         (const GLOBAL quantised::Block* matrix, const GLOBAL quantised::Activations* vector,     \
          const GLOBAL u32* table, GLOBAL float* y, int rows, int blocks)) {                      \
    using namespace quantised;                                                                    \
    (void)table;                                                                                  \
    multiply(matrix, vector, y, rows, blocks,                                                     \
             [&](const GLOBAL Block& block, const GLOBAL Activations& x) INLINE { return dot; }); \
  }

QUANTISED_KERNEL(quantised_8, Block8, dot_of_bytes(block, x))
// A weight is its nibble less eight.
QUANTISED_KERNEL(quantised_4, Block4,
                 dot_of_nibbles(block, x, [](u32 nibbles) INLINE { return nibbles; }) - (8 * x.sum))
QUANTISED_KERNEL(quantised_4_table, Block4,
                 dot_of_nibbles(block, x, [&](u32 nibbles) INLINE { return look_up(table, nibbles); }))
