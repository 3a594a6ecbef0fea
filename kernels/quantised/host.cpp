// Bound: the dot product of a block is exact. An output of n blocks is within (n + 2) u of the summed
// magnitudes of their terms, where u is float's unit roundoff. One weight that is wrong by one is many times
// that.

#include <cstring>
#include <numeric>

#include "data.h"
#include "testing/kit/expect.h"
#include "testing/kit/family.h"
#include "testing/kit/inputs.h"

namespace quantised {
namespace {

using namespace assay;
using std::int8_t;
using std::size_t;

enum class Format : std::uint8_t { kBytes, kNibbles, kTable };

const std::vector<std::string> kNames{"quantised_8", "quantised_4", "quantised_4_table"};  // By format.

// What the kernel's inputs stand for, a number to an element.
struct Problem {
  Format format;
  size_t rows, blocks;
  std::vector<int8_t> codes, activations, table;
  std::vector<float> scales, activation_scales;

  Problem(Format format, size_t rows, size_t blocks) : format(format), rows(rows), blocks(blocks) {
    Random random(rows);
    codes = random_integers<int8_t>(random, rows * blocks * kBlockLength);
    activations = random_integers<int8_t>(random, blocks * kBlockLength);
    table = random_integers<int8_t>(random, 16);
    scales = random_fractions(random, rows * blocks, 11);
    activation_scales = random_reals<float>(random, blocks, 0.5, 1);
    codes[0] = activations[0] = table[0] = INT8_MIN;
  }

  int weight(size_t at) const {
    const int nibble = codes[at] & 15;
    return format == Format::kBytes ? codes[at] : format == Format::kNibbles ? nibble - 8 : table[nibble];
  }

  void verify(const std::vector<float>& y) const {
    for (size_t row = 0, at = 0; row < rows; ++row) {
      Terms wanted;
      for (size_t block = 0; block < blocks; ++block) {
        int dot = 0;
        for (size_t i = 0; i < kBlockLength; ++i)
          dot += weight(at++) * activations[(block * kBlockLength) + i];
        wanted.add(static_cast<long double>(dot) * scales[(row * blocks) + block] * activation_scales[block]);
      }
      expect_sum("y", row, y[row], wanted, (blocks + 2) * kRoundoff<float>);
    }
  }
};

template <typename Block>
RawBuffer packed_matrix(Device& device, const Problem& problem) {
  std::vector<Block> matrix(problem.scales.size());
  for (size_t block = 0; block < matrix.size(); ++block) {
    const int8_t* codes = &problem.codes[block * kBlockLength];
    matrix[block].scale = half_bits(problem.scales[block]);
    if constexpr (std::is_same_v<Block, Block8>) {
      std::memcpy(matrix[block].pairs, codes, kBlockLength);
    } else {
      for (int i = 0; i < kBlockLength / 2; ++i)
        matrix[block].nibbles[i] = (codes[i] & 15) | (codes[i + (kBlockLength / 2)] & 15) << 4;
    }
  }
  return Buffer(device, matrix);
}

RawBuffer packed_vector(Device& device, const Problem& problem) {
  std::vector<Activations> vector(problem.blocks);
  for (size_t block = 0; block < vector.size(); ++block) {
    const int8_t* bytes = &problem.activations[block * kBlockLength];
    vector[block].scale = problem.activation_scales[block];
    vector[block].sum = static_cast<short>(std::accumulate(bytes, bytes + kBlockLength, 0));
    std::memcpy(vector[block].words, bytes, kBlockLength);
  }
  return Buffer(device, vector);
}

Workload prepare(Device& device, Format format, size_t rows, size_t blocks) {
  const auto problem = std::make_shared<Problem>(format, rows, blocks);
  const RawBuffer matrix = format == Format::kBytes ? packed_matrix<Block8>(device, *problem)
                                                    : packed_matrix<Block4>(device, *problem);
  const RawBuffer vector = packed_vector(device, *problem);
  const Buffer table(device, problem->table);
  const auto y = Buffer<float>::poisoned(device, rows);
  const Launch launch{kNames[static_cast<int>(format)],
                      divide_up(rows, kRowsInGroup),
                      group_size(device, kItems),
                      {matrix, vector, table, y, static_cast<int>(rows), static_cast<int>(blocks)}};
  return {launching(device, {launch}, {matrix, vector, table}), [=] { problem->verify(y.read()); }};
}

Checks checks(Device& device) {
  Checks all;
  for (const Format format : {Format::kBytes, Format::kNibbles, Format::kTable}) {
    // Some of a team have no block, and then some have more than others.
    for (const size_t blocks : {1, 11})
      all.push_back({kNames[static_cast<int>(format)],
                     [=, &device] { return prepare(device, format, kRowsInGroup + 5, blocks); }});
  }
  return all;
}

Contests contests(Device& device) {
  return {{"quantised_4", [&] {
             const size_t rows = is_large(device) ? 65536 : 1024;
             constexpr size_t kBlocks = 128;
             return Contest{Unit::kBytes,
                            static_cast<double>(rows * kBlocks * sizeof(Block4)),
                            {{"", prepare(device, Format::kNibbles, rows, kBlocks)}}};
           }}};
}

std::vector<std::string> kernels() { return kNames; }

const bool kRegistered = register_family({"quantised", kernels, checks, contests});

}  // namespace
}  // namespace quantised
