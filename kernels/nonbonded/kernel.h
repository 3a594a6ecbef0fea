// Lennard-Jones and Coulomb forces over a cluster pair list. One group takes one cluster of 8 atoms
// and walks its neighbours, an item for each of the 8 x 8 pairs. Stands for GROMACS.

#include "interactions.h"

namespace nonbonded {

constexpr int kSide = gpu::group_size<kClusterSize>;  // Items along each side of the 8 x 8.
constexpr int kAtomsPerItem = kClusterSize / kSide;

struct Force {
  float x, y, z;
};

struct Cluster {
  Atom atoms[kClusterSize];
  int types[kClusterSize];
  // What each item gathered for the cluster's own atoms: force, then energy.
  float gathered[4][kSide][kClusterSize];
};

// Sums over the items of a row, as far as they share a sub-group, and adds once for each such part.
DEVICE void add_reaction(GLOBAL float* forces, int atom, Force force) {
  const int together = gpu::min(int{kSide}, gpu::lanes());
  for (int mask = 1; mask < together; mask *= 2) {
    const Force other = gpu::shuffle_xor(force, mask);
    force = {force.x + other.x, force.y + other.y, force.z + other.z};
  }
  if ((gpu::lane() & (together - 1)) != 0) return;
  gpu::global_add(&forces[3 * atom], force.x);
  gpu::global_add(&forces[(3 * atom) + 1], force.y);
  gpu::global_add(&forces[(3 * atom) + 2], force.z);
}

// Adds to `forces` (x, y, z for each atom) and to `energies` (one for each cluster).
template <Coulomb Electric, Dispersion Neutral, bool WithEnergies>
DEVICE void add_forces(const GLOBAL Atom* atoms, const GLOBAL int* types, const GLOBAL PairType* pair_types,
                       const GLOBAL int* list_starts, const GLOBAL Neighbour* neighbours, Constants constants,
                       GLOBAL float* forces, GLOBAL float* energies, Cluster& own) {
  // From the global number, so that a launch with an offset takes the later clusters.
  const int cluster = gpu::global_item() / (kSide * kSide);
  const int column = gpu::item() % kSide;
  const int row = gpu::item() / kSide;
  for (int i = gpu::item(); i < kClusterSize; i += kSide * kSide) {
    own.atoms[i] = atoms[(cluster * kClusterSize) + i];
    own.types[i] = types[(cluster * kClusterSize) + i];
  }
  gpu::barrier();

  float mine[4][kAtomsPerItem] = {};
  for (int entry = list_starts[cluster]; entry < list_starts[cluster + 1]; ++entry) {
    const Neighbour near = neighbours[entry];
    for (int turn = 0; turn < kAtomsPerItem; ++turn) {
      const int j = row + turn;
      const int atom = (near.cluster * kClusterSize) + j;
      const Atom other = atoms[atom];
      const GLOBAL PairType* with_other = pair_types + (types[atom] * kAtomTypes);
      Force reaction{};
      for (int slot = 0; slot < kAtomsPerItem; ++slot) {
        const int i = column + slot;
        const float dx = own.atoms[i].x - (other.x + near.shift_x);
        const float dy = own.atoms[i].y - (other.y + near.shift_y);
        const float dz = own.atoms[i].z - (other.z + near.shift_z);
        const float r2 = (dx * dx) + (dy * dy) + (dz * dz);
        if (r2 >= constants.cutoff2 || (near.interacting >> ((j * kClusterSize) + i) & 1) == 0) continue;
        const Distance r{r2, gpu::rsqrt(r2)};
        const Interaction electric = coulomb<Electric>(own.atoms[i].charge * other.charge, r, constants);
        const Interaction neutral = lennard_jones<Neutral>(with_other[own.types[i]], r, constants);
        const float scale = electric.force_over_r + neutral.force_over_r;
        mine[0][slot] += scale * dx;
        mine[1][slot] += scale * dy;
        mine[2][slot] += scale * dz;
        if constexpr (WithEnergies) mine[3][slot] += electric.energy + neutral.energy;
        reaction = {reaction.x - (scale * dx), reaction.y - (scale * dy), reaction.z - (scale * dz)};
      }
      add_reaction(forces, atom, reaction);
    }
  }

  constexpr int kParts = WithEnergies ? 4 : 3;
  UNROLL for (int part = 0; part < kParts; ++part) {
    for (int slot = 0; slot < kAtomsPerItem; ++slot)
      own.gathered[part][row][column + slot] = mine[part][slot];
  }
  gpu::barrier();
  for (int task = gpu::item(); task < kParts * kClusterSize; task += kSide * kSide) {
    const int part = task / kClusterSize;
    const int i = task % kClusterSize;
    float total = 0;
    for (int from = 0; from < kSide; ++from) total += own.gathered[part][from][i];
    gpu::global_add(part < 3 ? &forces[(3 * ((cluster * kClusterSize) + i)) + part] : &energies[cluster],
                    total);
  }
}

}  // namespace nonbonded

#define NONBONDED_KERNEL(name, electric, neutral, with_energies)                                       \
  KERNEL(nonbonded_##name, nonbonded::kItems,                                                          \
         (const GLOBAL nonbonded::Atom* atoms, const GLOBAL int* types,                                \
          const GLOBAL nonbonded::PairType* pair_types, const GLOBAL int* list_starts,                 \
          const GLOBAL nonbonded::Neighbour* neighbours, const GLOBAL nonbonded::Constants* constants, \
          GLOBAL float* forces, GLOBAL float* energies)) {                                             \
    using namespace nonbonded;                                                                         \
    SHARED(Cluster, own);                                                                              \
    add_forces<Coulomb::electric, Dispersion::neutral, with_energies>(                                 \
        atoms, types, pair_types, list_starts, neighbours, *constants, forces, energies, own);         \
  }

NONBONDED_LAUNCHED(NONBONDED_KERNEL)
NONBONDED_NEVER_LAUNCHED(NONBONDED_KERNEL)
