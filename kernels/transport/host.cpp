// Bound: none in the counts of a history. Every random choice is made in integers, and a history is used only
// if none of its collisions is within rounding of a surface. The distance flown in n flights is within (n +
// 6) u of the exact one, where u is float's unit roundoff. A coordinate gains 16 u of each flight, for a
// 4-ulp rsqrt and a division, and u of its own size; the reference adds that up along the way.

#include "base/random.h"
#include "history.h"
#include "testing/kit/family.h"

namespace transport {
namespace {

using namespace assay;
using std::size_t;

// Rods of fuel and a ball of absorber, in a cube of moderator within a thin reflector.
Reactor reactor() {
  enum Material : std::uint8_t { kFuel, kAbsorber, kModerator, kReflector };
  Reactor made{{{{0.1F, 0, 0}, 0.9F, kRod, kFuel},
                {{2, 0.3F, -0.2F}, 0.7F, kRod, kFuel},
                {{-1.5F, 1.2F, 0.4F}, 0.8F, kBall, kAbsorber},
                {{-0.6F, -1.9F, 0}, 0.6F, kCube, kFuel},
                {{0, 0, 0}, 3, kCube, kModerator},
                {{0, 0, 0}, 4.5F, kBall, kReflector}}};
  for (const std::array<int, 4> percent :
       {std::array{3, 20, 30, 60}, {40, 40, 45, 60}, {2, 2, 35, 70}, {1, 1, 5, 45}}) {
    for (int energy = 0; energy < kEnergies; ++energy) {
      const auto bound = [&](int kind) {
        return static_cast<unsigned short>(percent[kind] * (655 + (130 * energy)));
      };
      made.odds.push_back({bound(0), bound(1), bound(2), bound(3)});
    }
  }
  return made;
}

void compare(size_t index, const Tally& got, const History& wanted) {
  expect_equal("collisions", index, got.collisions, wanted.collisions);
  expect_equal("captured", index, got.captured, wanted.captured);
  expect_equal("fissions", index, got.fissions, wanted.fissions);
  expect_equal("leaked", index, got.leaked, wanted.leaked);
  expect_near("distance", index, got.distance, wanted.distance,
              (wanted.flights + 6) * kRoundoff<float> * wanted.distance);
  const std::array ends{got.ends.x, got.ends.y, got.ends.z};
  for (size_t axis = 0; axis < 3; ++axis)
    expect_near("ends", (3 * index) + axis, ends[axis], wanted.ends[axis], wanted.error_of_ends);
}

Workload prepare(Device& device, int count) {
  static const Reactor world = reactor();
  Random random(count);
  std::vector<std::uint64_t> seeds;
  std::vector<History> histories;
  while (std::ssize(seeds) < count) {
    const std::uint64_t seed = random.bits();
    const History history(world, seed);
    if (!history.is_certain) continue;
    seeds.push_back(seed);
    histories.push_back(history);
  }
  const std::vector<RawBuffer> in{Buffer(device, seeds), Buffer(device, world.bodies),
                                  Buffer(device, world.odds)};
  const auto tallies = Buffer<Tally>::poisoned(device, count);
  const Launch launch{"transport_histories",
                      divide_up(count, kItems),
                      group_size(device, kItems),
                      {in[0], count, in[1], static_cast<int>(world.bodies.size()), in[2], tallies}};
  return {launching(device, {launch}, in), [=] {
            const std::vector<Tally> got = tallies.read();
            for (size_t index = 0; index < got.size(); ++index) compare(index, got[index], histories[index]);
          }};
}

Checks checks(Device& device) {
  return {{"transport_histories", [&] { return prepare(device, kItems + 9); }}};
}

Contests contests(Device& device) {
  return {{"transport_histories", [&] {
             const int count = is_large(device) ? 1 << 18 : 1 << 11;
             return Contest{Unit::kEvents, 1.0 * count, {{"", prepare(device, count)}}};
           }}};
}

std::vector<std::string> kernels() { return {"transport_histories"}; }

const bool kRegistered = register_family({"transport", kernels, checks, contests});

}  // namespace
}  // namespace transport
