#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "data.h"
#include "testing/kit/expect.h"

// The reference: a history in double precision, by recursion, with a bound on what float can make of it.
namespace transport {

struct Reactor {
  std::vector<Body> bodies;
  std::vector<Odds> odds;  // By material, then by energy.
};

class History {
 public:
  using Vector = std::array<double, 3>;

  History(const Reactor& reactor, std::uint64_t seed) : reactor_(&reactor) { follow({}, 0, 0, seed); }

  int collisions = 0, captured = 0, fissions = 0, leaked = 0, flights = 0;
  double distance = 0;
  Vector ends{};
  double error_of_ends = 0;
  // Whether no collision was so near a surface that rounding could put it on the other side.
  bool is_certain = true;

 private:
  static constexpr double kUnit = assay::kRoundoff<float>;

  static std::uint32_t draw(std::uint64_t& state) {
    const std::uint64_t old = std::exchange(state, (state * kMultiplier) + kIncrement);
    return std::rotr(static_cast<std::uint32_t>((old ^ old >> 18) >> 27), static_cast<int>(old >> 59));
  }

  static double exponential(std::uint64_t& state) {
    const std::uint32_t fraction = draw(state);
    int run = 1;
    for (std::uint32_t least = fraction;; ++run) {
      const std::uint32_t next = draw(state);
      if (next >= least) break;
      least = next;
    }
    return run % 2 == 1 ? std::ldexp(fraction >> 8, -24) : 1 + exponential(state);
  }

  static Vector direction(std::uint64_t& state) {
    const std::uint32_t bits = draw(state);
    Vector point;
    for (int axis = 0; axis < 3; ++axis) point[axis] = ((bits >> (10 * axis) & 1023) ^ 512) - 512.0;
    const double square = (point[0] * point[0]) + (point[1] * point[1]) + (point[2] * point[2]);
    if (square == 0 || square >= 512 * 512) return direction(state);
    for (double& coordinate : point) coordinate /= std::sqrt(square);
    return point;
  }

  // Negative inside.
  static double height_over(const Body& body, const Vector& place) {
    const double x = std::fabs(place[0] - body.centre.x);
    const double y = std::fabs(place[1] - body.centre.y);
    const double z = std::fabs(place[2] - body.centre.z);
    if (body.solid == kRod) return std::max(std::hypot(x, y) - body.radius, z - (4 * body.radius));
    return (body.solid == kBall ? std::hypot(x, y, z) : std::max({x, y, z})) - body.radius;
  }

  const Body* body_at(const Vector& place, double error) {
    for (const Body& body : reactor_->bodies) {
      const double height = height_over(body, place);
      is_certain &= std::fabs(height) > (2 * error) + (32 * kUnit * body.radius);
      if (height < 0) return &body;
    }
    return nullptr;
  }

  // `error` bounds that of each coordinate of `place`.
  void follow(Vector place, double error, int generation, std::uint64_t state) {
    int energy = 0;
    int children = 0;
    for (Vector heading = direction(state);;) {
      const double flight = exponential(state) / (1 + energy);
      for (int axis = 0; axis < 3; ++axis) place[axis] += flight * heading[axis];
      error += kUnit * ((16 * flight) + std::hypot(place[0], place[1], place[2]));
      distance += flight;
      ++flights;
      const Body* body = body_at(place, error);
      leaked += int{body == nullptr};
      if (body == nullptr) break;
      const Odds& odds = reactor_->odds[(body->material * kEnergies) + energy];
      const std::uint32_t bits = draw(state);
      const std::uint32_t chance = bits >> 16;
      collisions += int{chance < odds.scattering};
      if (chance < odds.fission) {
        ++(chance < odds.capture ? captured : fissions);
        if (chance >= odds.capture && generation < kLastGeneration) children = bits % 2 == 0 ? 3 : 2;
        break;
      }
      if (chance < odds.slowing) energy = std::min(energy + 1, kEnergies - 1);
      if (chance < odds.scattering) heading = direction(state);
    }
    finish(place, error, generation, state, children);
  }

  void finish(const Vector& place, double error, int generation, std::uint64_t state, int children) {
    std::vector<std::uint64_t> seeds(children);
    for (std::uint64_t& seed : seeds) {
      for (int half = 0; half < 2; ++half) seed = seed << 32 | draw(state);
    }
    for (int axis = 0; axis < 3; ++axis) ends[axis] += place[axis];
    error_of_ends += error + (kUnit * std::hypot(ends[0], ends[1], ends[2]));
    // The last first, as from a stack, so that the partial sums are the kernel's.
    for (; !seeds.empty(); seeds.pop_back()) follow(place, error, generation + 1, seeds.back());
  }

  const Reactor* reactor_;
};

}  // namespace transport
