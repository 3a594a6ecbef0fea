// Bound: a softmax's normaliser is within 512 u of the exact one, where u is float's unit roundoff. A score
// is below 32, with an error of a few u of that, which becomes the relative error of its weight. An output is
// within twice that share of its terms' magnitudes, plus half a unit in the last place of a bfloat16: so one
// that was cut short and not rounded is wrong.

#include "shapes.h"
#include "testing/kit/expect.h"
#include "testing/kit/family.h"
#include "testing/kit/inputs.h"

namespace attention {
namespace {

using namespace assay;
using std::size_t;

constexpr long double kShare = 512 * kRoundoff<float>;

struct Problem {
  std::string kernel;
  size_t width;
  bool is_causal;
  size_t heads, length, tile;
  size_t checked_every = 1;

  // Four times the usual, so that a few keys have most of the weight and the greatest score matters.
  float scale() const { return 4 / std::sqrt(static_cast<float>(width)); }
};

struct Matrices {
  std::vector<float> queries, keys, values;
};

long double half_a_place(long double bfloat) {
  return bfloat == 0 ? 0 : std::ldexp(1.0L, std::ilogb(bfloat) - 8);
}

// By the definition, with no running maximum.
void verify(const Problem& problem, const Matrices& in, const std::vector<std::uint16_t>& out,
            const std::vector<float>& normalisers) {
  const size_t width = problem.width;
  for (size_t query = 0; query < normalisers.size(); query += problem.checked_every) {
    const size_t first = query / problem.length * problem.length;
    Terms weights;
    std::vector<Terms> sums(width);
    for (size_t key = first; key < (problem.is_causal ? query + 1 : first + problem.length); ++key) {
      double score = 0;
      for (size_t i = 0; i < width; ++i)
        score += double{in.queries[(query * width) + i]} * in.keys[(key * width) + i];
      const long double weight = std::exp(score * problem.scale());
      weights.add(weight);
      for (size_t i = 0; i < width; ++i) sums[i].add(weight * in.values[(key * width) + i]);
    }
    expect_sum("normaliser", query, normalisers[query], weights, kShare);
    for (size_t i = 0; i < width; ++i) {
      const long double wanted = sums[i].value / weights.value;
      const long double slack = 2 * kShare * sums[i].magnitude / weights.value;
      expect_near("out", (query * width) + i, bfloat_value(out[(query * width) + i]), wanted,
                  slack + half_a_place(std::fabs(wanted) + slack));
    }
  }
}

Workload prepare(Device& device, const Problem& problem) {
  const size_t rows = problem.heads * problem.length;
  Random random(rows);
  const auto in = std::make_shared<Matrices>();
  std::vector<RawBuffer> buffers;
  for (std::vector<float>* matrix : {&in->queries, &in->keys, &in->values}) {
    *matrix = random_fractions(random, rows * problem.width, 8);
    std::vector<std::uint16_t> bits;
    for (const float value : *matrix) bits.push_back(bfloat_bits(value));
    buffers.push_back(Buffer(device, bits));
  }
  const auto out = Buffer<std::uint16_t>::poisoned(device, rows * problem.width);
  const auto normalisers = Buffer<float>::poisoned(device, rows);
  const Launch launch{
      .kernel = problem.kernel,
      .grid = problem.heads * divide_up(problem.length, kQueries),
      .block = group_size(device, kItems),
      .arguments = {buffers[0], buffers[1], buffers[2], out, normalisers, static_cast<int>(problem.length),
                    static_cast<int>(problem.tile), problem.scale()},
      .shared_bytes = dynamic_shared(device, 2 * problem.tile * problem.width * sizeof(std::uint16_t))};
  return {launching(device, {launch}, buffers),
          [=] { verify(problem, *in, out.read(), normalisers.read()); }};
}

Checks checks(Device& device) {
  // Two heads, with a tile that is not full. Then two groups, and several tiles of another size.
  return {{"attention_16", [&] { return prepare(device, {"attention_16", 16, false, 2, 11, 8}); }},
          {"attention_32_causal",
           [&] { return prepare(device, {"attention_32_causal", 32, true, 1, kQueries + 3, 12}); }}};
}

Contests contests(Device& device) {
  return {{"attention_32_causal", [&] {
             const Problem problem{"attention_32_causal", 32, true, is_large(device) ? 1024UL : 4, 256,
                                   kMostKeysInTile,       7};
             // Two products of matrices, of which the mask leaves half.
             const auto flops =
                 static_cast<double>(2 * problem.heads * problem.length * problem.length * problem.width);
             return Contest{Unit::kFlops, flops, {{"", prepare(device, problem)}}};
           }}};
}

std::vector<std::string> kernels() { return {"attention_16", "attention_32_causal"}; }

const bool kRegistered = register_family({"attention", kernels, checks, contests});

}  // namespace
}  // namespace attention
