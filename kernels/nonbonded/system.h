#pragma once

#include <vector>

#include "data.h"

namespace nonbonded {

inline constexpr double kCutoff = 0.75;
inline constexpr double kSwitchRadius = 0.625;
inline constexpr double kEwaldBeta = 4.25;
inline constexpr double kReactionK = 1.125;

// A periodic liquid: atoms near the points of a cubic lattice, a cluster for each 2 x 2 x 2 of them.
// Coordinates are multiples of 1/1024, so that no rounding can move a pair across the cut-off.
struct System {
  explicit System(int clusters_per_edge);

  // As bonded neighbours are.
  static bool are_excluded(int a, int b) { return a / 2 == b / 2; }

  double edge;
  std::vector<Atom> atoms;
  std::vector<int> types;
  std::vector<PairType> pair_types;
  std::vector<int> list_starts{0};
  std::vector<Neighbour> neighbours;
};

// A sum, and the sum of the magnitudes of its terms' parts, which is what rounding errors scale with.
struct Sum {
  double value = 0;
  double magnitude = 0;
};

struct Expected {
  std::vector<Sum> forces;  // x, y, z for each atom.
  Sum energy;
  long pairs = 0;  // Within the cut-off.
};

// Over all pairs by the nearest image, in double, and with no use of the pair list.
Expected reference(const System& system, Coulomb electric, Dispersion neutral);

Constants constants_for(Coulomb electric, Dispersion neutral);

}  // namespace nonbonded
