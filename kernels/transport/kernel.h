// Monte Carlo transport of neutrons through a few bodies. An item follows a source particle to its end, and
// then each that its fissions have left on a private stack. No two neighbours take the same path for long.

#include "../portable/portable.h"
#include "data.h"

namespace transport {

struct Stream {
  u64 state;

  DEVICE u32 draw() {
    const u64 old = state;
    state = (old * kMultiplier) + kIncrement;
    const u32 mixed = (old >> 18 ^ old) >> 27;
    const u32 turn = old >> 59;
    return mixed >> turn | mixed << (-turn & 31);
  }
};

struct Particle {
  Point place;
  short energy, generation;
  Stream stream;
};

// Von Neumann's way needs no logarithm: a fraction stands if the falling run that it begins has an odd
// length.
CALLED float draw_exponential(Stream& stream) {
  for (int whole = 0;; ++whole) {
    const u32 fraction = stream.draw();
    bool is_odd = true;
    for (u32 last = fraction, next = stream.draw(); next < last; last = next, next = stream.draw())
      is_odd = !is_odd;
    if (is_odd) return static_cast<float>(whole) + (static_cast<float>(fraction >> 8) * 0x1p-24F);
  }
}

// That of a point of a cube's lattice, if it lies in the ball.
CALLED Point draw_direction(Stream& stream) {
  while (true) {
    const u32 bits = stream.draw();
    const int x = static_cast<int>(bits << 22) >> 22;
    const int y = static_cast<int>(bits << 12) >> 22;
    const int z = static_cast<int>(bits << 2) >> 22;
    const int square = (x * x) + (y * y) + (z * z);
    if (square == 0 || square >= 512 * 512) continue;
    const float scale = gpu::rsqrt(static_cast<float>(square));
    return {static_cast<float>(x) * scale, static_cast<float>(y) * scale, static_cast<float>(z) * scale};
  }
}

// -1 outside.
CALLED int material_at(Point place, const GLOBAL Body* bodies, int count) {
  for (int i = 0; i < count; ++i) {
    const float x = gpu::abs(place.x - bodies[i].centre.x);
    const float y = gpu::abs(place.y - bodies[i].centre.y);
    const float z = gpu::abs(place.z - bodies[i].centre.z);
    const float radius = bodies[i].radius;
    bool is_inside = false;
    switch (bodies[i].solid) {
      case kBall:
        is_inside = (x * x) + (y * y) + (z * z) < radius * radius;
        break;
      case kCube:
        is_inside = x < radius && y < radius && z < radius;
        break;
      case kRod:
        is_inside = z < 4 * radius && (x * x) + (y * y) < radius * radius;
        break;
    }
    if (is_inside) return bodies[i].material;
  }
  return -1;
}

// Follows a particle to its end, and gives the number of its children.
DEVICE int follow(Particle& particle, const GLOBAL Body* bodies, int count, const GLOBAL Odds* odds,
                  Tally& tally) {
  Point direction = draw_direction(particle.stream);
  while (true) {
    const float flight = draw_exponential(particle.stream) / static_cast<float>(1 + particle.energy);
    particle.place.x += flight * direction.x;
    particle.place.y += flight * direction.y;
    particle.place.z += flight * direction.z;
    tally.distance += flight;
    const int material = material_at(particle.place, bodies, count);
    if (material < 0) {
      ++tally.leaked;
      return 0;
    }
    const GLOBAL Odds& chances = odds[(material * kEnergies) + particle.energy];
    const u32 bits = particle.stream.draw();
    const u32 chance = bits >> 16;
    if (chance >= chances.scattering) continue;
    ++tally.collisions;
    if (chance < chances.capture) {
      ++tally.captured;
      return 0;
    }
    if (chance < chances.fission) {
      ++tally.fissions;
      return particle.generation == kLastGeneration ? 0 : kMostChildren - static_cast<int>(bits & 1);
    }
    if (chance < chances.slowing && particle.energy + 1 < kEnergies) ++particle.energy;
    direction = draw_direction(particle.stream);
  }
}

DEVICE void run_history(u64 seed, const GLOBAL Body* bodies, int count, const GLOBAL Odds* odds,
                        Tally& tally) {
  Particle waiting[1 + (kLastGeneration * (kMostChildren - 1))];
  waiting[0] = {{0, 0, 0}, 0, 0, {seed}};
  for (int depth = 1; depth > 0;) {
    Particle particle = waiting[--depth];
    const int children = follow(particle, bodies, count, odds, tally);
    tally.ends.x += particle.place.x;
    tally.ends.y += particle.place.y;
    tally.ends.z += particle.place.z;
    for (int child = 0; child < children; ++child) {
      const u64 high = particle.stream.draw();
      waiting[depth++] = {particle.place,
                          0,
                          static_cast<short>(particle.generation + 1),
                          {high << 32 | particle.stream.draw()}};
    }
  }
}

}  // namespace transport

KERNEL(transport_histories, transport::kItems,
       (const GLOBAL u64* seeds, int histories, const GLOBAL transport::Body* bodies, int count,
        const GLOBAL transport::Odds* odds, GLOBAL transport::Tally* tallies)) {
  using namespace transport;
  const int first = gpu::group() * kItems;
  for (int history = first + gpu::item(); history < gpu::min(first + kItems, histories);
       history += gpu::group_size<kItems>) {
    Tally tally{};
    run_history(seeds[history], bodies, count, odds, tally);
    tallies[history] = tally;
  }
}
