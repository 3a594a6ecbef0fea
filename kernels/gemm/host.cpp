// Bound: none for factors that are multiples of a quarter, whose sums a half holds exactly in any order.
// Otherwise an element is within (d + s + 2) u of the summed magnitudes of its products, where d is the
// depth of a slice, s the number of slices and u the unit roundoff: no product is rounded more often. In half
// precision only the d roundings within a slice are a half's.

#include <fmt/format.h>

#include "openblas.h"
#include "shapes.h"
#include "testing/kit/expect.h"
#include "testing/kit/family.h"
#include "testing/kit/inputs.h"

namespace gemm {
namespace {

using namespace assay;
using std::size_t;

struct Tile {
  size_t rows, columns, depth;
};

template <typename T>
constexpr Tile kTileOf{T::kRows, T::kColumns, T::kDepth};

Tile tile_for(const Device& device, bool is_half) {
  const DeviceTraits& traits = device.traits();
  const bool is_roomy = traits.one_item_groups && traits.shared_bytes >= kLargeTilingBytes;
  return is_roomy && !is_half ? kTileOf<LargeTiling> : kTileOf<SmallTiling>;
}

struct Problem {
  bool is_half;
  size_t rows, columns, depth;  // In half precision the depth is even.
  bool is_exact = false;
  size_t checked_every = 1;
  std::vector<float> a, b;

  Problem&& filled() && {
    Random random(rows);
    const int places = is_exact ? 2 : is_half ? 11 : 23;
    a = random_fractions(random, rows * depth, places);
    b = random_fractions(random, depth * columns, places);
    return std::move(*this);
  }

  long double share(const Tile& tile) const {
    if (is_exact) return 0;
    constexpr long double kHalfRoundoff = 0x1p-11L;
    return (tile.depth * (is_half ? kHalfRoundoff : kRoundoff<float>)) +
           ((divide_up(depth, tile.depth) + 2) * kRoundoff<float>);
  }

  void verify(const std::vector<float>& c, const Tile& tile) const {
    for (size_t at = 0; at < c.size(); at += checked_every) {
      Terms wanted;
      for (size_t k = 0; k < depth; ++k)
        wanted.add(static_cast<long double>(a[(at / columns * depth) + k]) *
                   b[(k * columns) + (at % columns)]);
      expect_sum("c", at, c[at], wanted, share(tile));
    }
  }
};

// Each word has a value, and above it the one `apart` further on.
std::vector<std::uint32_t> in_pairs(const std::vector<float>& values, size_t apart) {
  std::vector<std::uint32_t> words(values.size() / 2);
  for (size_t word = 0; word < words.size(); ++word) {
    const size_t first = word + (word / apart * apart);
    words[word] = half_bits(values[first]) | std::uint32_t{half_bits(values[first + apart])} << 16;
  }
  return words;
}

using Shared = std::shared_ptr<const Problem>;

Workload prepare(Device& device, const Shared& problem) {
  const auto factor = [&](const std::vector<float>& values, size_t apart) -> RawBuffer {
    if (problem->is_half) return Buffer(device, in_pairs(values, apart));
    return Buffer(device, values);
  };
  const RawBuffer a = factor(problem->a, 1);
  const RawBuffer b = factor(problem->b, problem->columns);
  const auto c = Buffer<float>::poisoned(device, problem->rows * problem->columns);
  const Tile tile = tile_for(device, problem->is_half);
  const Launch launch{problem->is_half ? "gemm_f16" : "gemm_f32",
                      {divide_up(problem->columns, tile.columns), divide_up(problem->rows, tile.rows)},
                      group_shape(device, {SmallTiling::kPatchesAcross, SmallTiling::kPatchesDown}),
                      {a, b, c, static_cast<int>(problem->rows), static_cast<int>(problem->columns),
                       static_cast<int>(problem->depth / (problem->is_half ? 2 : 1))}};
  return {launching(device, {launch}, {a, b}), [=] { problem->verify(c.read(), tile); }};
}

Checks checks(Device& device) {
  Checks all;
  for (const bool is_half : {false, true}) {
    const Tile tile = tile_for(device, is_half);
    const size_t packing = is_half ? 2 : 1;
    // Whole tiles and slices with parts of others beyond them, and then less than one.
    for (const Problem& sizes :
         {Problem{is_half, tile.rows + 3, tile.columns + 5, packing * (tile.depth + 3), true},
          Problem{is_half, 19, 7, packing * tile.depth}}) {
      all.push_back(
          {fmt::format("gemm_f{} of {} x {} x {}", 32 / packing, sizes.rows, sizes.columns, sizes.depth),
           [=, &device] { return prepare(device, std::make_shared<Problem>(Problem(sizes).filled())); }});
    }
  }
  return all;
}

Contest contest(Device& device, bool is_half) {
  constexpr size_t kPrime = 101;
  const size_t size = is_large(device) ? 3072 : is_half || !device.traits().one_item_groups ? 192 : 768;
  const Shared problem = std::make_shared<Problem>(
      Problem{is_half, size, size, size, false, is_large(device) ? kPrime * kPrime : kPrime}.filled());
  Contest result{Unit::kFlops, 2 * std::pow(size, 3), {{"", prepare(device, problem)}}};
  const auto multiply = is_half ? std::nullopt : open_blas(device);
  if (!multiply) return result;
  const Buffer a(device, problem->a);
  const Buffer b(device, problem->b);
  const auto c = Buffer<float>::poisoned(device, size * size);
  result.entrants.push_back(
      {"OpenBLAS",
       {[=, &device] { return device.time([&] { (*multiply)(static_cast<int>(size), a, b, c); }); },
        [=] { problem->verify(c.read(), {.depth = size}); }}});
  return result;
}

Contests contests(Device& device) {
  return {{"gemm_f32", [&] { return contest(device, false); }},
          {"gemm_f16", [&] { return contest(device, true); }}};
}

std::vector<std::string> kernels() { return {"gemm_f32", "gemm_f16"}; }

const bool kRegistered = register_family({"gemm", kernels, checks, contests, "openblas"});

}  // namespace
}  // namespace gemm
