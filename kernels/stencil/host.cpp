// Bound: a point of the wave is within 16 u of the summed magnitudes of its terms, and one of the mean within
// 28 u, where u is the unit roundoff: no term is rounded more often. The halo must stay as it was.

#include "shapes.h"
#include "testing/kit/expect.h"
#include "testing/kit/family.h"
#include "testing/kit/inputs.h"

namespace stencil {
namespace {

using namespace assay;
using std::size_t;

Launch launch_over(const Device& device, const char* kernel, Extent grid, std::vector<Argument> arguments) {
  return {kernel,
          {divide_up(grid.x, kBrickX), divide_up(grid.y, kBrickY), divide_up(grid.z, kBrickZ)},
          group_shape(device, {kItemsX, kItemsY, kItemsZ}),
          std::move(arguments)};
}

// From the closed form of the central differences of a second derivative.
std::vector<long double> derivative_weights() {
  std::vector<long double> weights{0};
  long double factor = -2;
  for (int distance = 1; distance <= kRadius; ++distance) {
    factor *= -(kRadius - distance + 1.0L) / (kRadius + distance);
    weights.push_back(factor / (distance * distance));
    weights[0] -= 2 * weights.back();
  }
  return weights;
}

struct Wave {
  Extent inner;
  Extent whole{inner.x + (2UL * kRadius) + 3, inner.y + (2UL * kRadius), inner.z + (2UL * kRadius)};
  Random random{whole.count()};
  std::vector<float> now = random_reals<float>(random, whole.count());
  std::vector<float> before = random_reals<float>(random, whole.count());
  std::vector<float> courant = random_reals<float>(random, whole.count(), 0.05, 0.2);

  void verify(const std::vector<float>& next, size_t checked_every) const {
    const std::vector<long double> weights = derivative_weights();
    for (size_t at = 0; at < next.size(); at += checked_every) {
      const Extent point = whole.point(at);
      if (point.x - kRadius >= inner.x || point.y - kRadius >= inner.y || point.z - kRadius >= inner.z) {
        expect_equal("a halo that is untouched", at, std::isnan(next[at]), true);
        continue;
      }
      Terms wanted;
      wanted.add(2.0L * now[at]);
      wanted.add(-before[at]);
      for (const size_t stride : {size_t{1}, whole.x, whole.x * whole.y}) {
        for (int distance = -kRadius; distance <= kRadius; ++distance)
          wanted.add(weights[std::abs(distance)] * courant[at] * now[at + (distance * stride)]);
      }
      expect_sum("next", at, next[at], wanted, 16 * kRoundoff<float>);
    }
  }
};

Workload advance_wave(Device& device, Extent grid, size_t checked_every = 1) {
  const auto wave = std::make_shared<Wave>(Wave{grid});
  const std::vector<RawBuffer> in{Buffer(device, wave->now), Buffer(device, wave->before),
                                  Buffer(device, wave->courant)};
  const auto next = Buffer<float>::poisoned(device, wave->whole.count());
  std::vector<Argument> arguments{in[0], in[1], in[2], next};
  for (const size_t size : {grid.x, grid.y, grid.z, wave->whole.x, wave->whole.x * wave->whole.y})
    arguments.emplace_back(static_cast<int>(size));
  return {launching(device, {launch_over(device, "stencil_wave", grid, arguments)}, in),
          [=] { wave->verify(next.read(), checked_every); }};
}

Workload take_mean(Device& device, Extent grid) {
  require(device, /*needs_double=*/true);
  const Extent box(3, 3, 3);
  Random random(grid.count());
  const std::vector values = random_reals<double>(random, grid.count());
  const std::vector weights = random_reals<double>(random, box.count());
  const std::vector<RawBuffer> in{Buffer(device, values), Buffer(device, weights)};
  const auto out = Buffer<double>::poisoned(device, grid.count());
  const Launch launch = launch_over(
      device, "stencil_box", grid,
      {in[0], in[1], out, static_cast<int>(grid.x), static_cast<int>(grid.y), static_cast<int>(grid.z)});
  return {launching(device, {launch}, in), [=] {
            const std::vector<double> got = out.read();
            // Each value is handed to its neighbours, where the kernel fetches theirs.
            std::vector<Terms> wanted(got.size());
            for (size_t from = 0; from < values.size(); ++from) {
              for (size_t tap = 0; tap < weights.size(); ++tap) {
                const auto along = [&](size_t Extent::* axis) {
                  return (grid.point(from).*axis + grid.*axis + 1 - box.point(tap).*axis) % (grid.*axis);
                };
                wanted[(((along(&Extent::z) * grid.y) + along(&Extent::y)) * grid.x) + along(&Extent::x)].add(
                    static_cast<long double>(weights[tap]) * values[from]);
              }
            }
            for (size_t at = 0; at < got.size(); ++at)
              expect_sum("out", at, got[at], wanted[at], 28 * kRoundoff<double>);
          }};
}

// The grids of groups have unequal sides, so that axes which are mixed up show.
Checks checks(Device& device) {
  return {{"stencil_wave", [&] { return advance_wave(device, {kBrickX + 3, 2, (2 * kBrickZ) + kPlanes}); }},
          {"stencil_wave", [&] { return advance_wave(device, {5, (2 * kBrickY) + 1, kBrickZ + kPlanes}); }},
          {"stencil_box", [&] { return take_mean(device, {kItemsX + 3, kBrickY + 1, kBrickZ + 1}); }},
          {"stencil_box", [&] { return take_mean(device, {1, 2, 1}); }}};
}

Contests contests(Device& device) {
  return {{"stencil_wave", [&] {
             constexpr double kFlopsPerPoint = (7 * kRadius) + 5;
             const Extent grid = is_large(device) ? Extent(512, 512, 256) : Extent(128, 64, 64);
             return Contest{Unit::kFlops,
                            kFlopsPerPoint * static_cast<double>(grid.count()),
                            {{"", advance_wave(device, grid, 13)}}};
           }}};
}

std::vector<std::string> kernels() { return {"stencil_wave", "stencil_box"}; }

const bool kRegistered = register_family({"stencil", kernels, checks, contests});

}  // namespace
}  // namespace stencil
