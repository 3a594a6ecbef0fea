#pragma once

// For the device and the host alike.
namespace transport {

constexpr int kItems = 64;
constexpr int kEnergies = 3;        // From the fastest.
constexpr int kLastGeneration = 4;  // Its fissions give no particles.
constexpr int kMostChildren = 3;

// The random numbers are those of a 64-bit congruential generator, through PCG's permutation XSH RR.
constexpr unsigned long kMultiplier = 6364136223846793005, kIncrement = 1442695040888963407;

struct Point {
  float x, y, z;
};

// A rod lies along z, and is four times as long as it is wide.
enum Solid : int { kBall, kCube, kRod };  // NOLINT(performance-enum-size): a body is to have no padding.

// Where bodies overlap, the first counts. Outside all of them a particle has leaked.
struct Body {
  Point centre;
  float radius;
  Solid solid;
  int material;
};

// What a collision is, by the first of these bounds that 16 random bits lie below. Beyond them all it is
// virtual: the particle flies on, so that flights need not stop at surfaces (Woodcock's tracking).
struct Odds {
  unsigned short capture, fission, slowing, scattering;
};

// Of a source particle and all its descendants.
struct Tally {
  int collisions, captured, fissions, leaked;
  float distance;
  Point ends;  // The sum of the places where they ended.
};

}  // namespace transport
