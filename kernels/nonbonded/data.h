#pragma once

// What the device and the host agree on. Lengths are in nm, energies in kJ/mol.
namespace nonbonded {

constexpr int kClusterSize = 8;
constexpr int kItems = kClusterSize * kClusterSize;
constexpr int kAtomTypes = 3;

enum class Coulomb : char { reaction_field, ewald };
enum class Dispersion : char { potential_shift, force_switch };

struct alignas(16) Atom {
  float x, y, z;
  float charge;  // Times the square root of the Coulomb constant.
};

struct alignas(8) PairType {
  float c6, c12;
};

// A cluster near the one whose list this is. Each pair of clusters is in one list.
struct Neighbour {
  unsigned long interacting;  // Bit 8 j + i: this cluster's atom j with the list's atom i.
  int cluster;
  float shift_x, shift_y, shift_z;  // To its nearest periodic image.
};

// From the switch radius on, with d the distance beyond it, the force of r^-p gains p (a d^2 + b d^3).
// `shift` makes the potential vanish at the cut-off.
struct Switch {
  float a, b, shift;
};

struct Constants {
  float cutoff2;
  float reaction_k, coulomb_shift, ewald_beta;
  float switch_radius;
  Switch sixth, twelfth;
};

}  // namespace nonbonded

// X(name, coulomb, dispersion, with energies). As in GROMACS, more are compiled than any run launches.
#define NONBONDED_LAUNCHED(X)                             \
  X(rf_shift, reaction_field, potential_shift, false)     \
  X(rf_switch_energy, reaction_field, force_switch, true) \
  X(ewald_shift_energy, ewald, potential_shift, true)     \
  X(ewald_switch, ewald, force_switch, false)
#define NONBONDED_NEVER_LAUNCHED(X)                         \
  X(rf_shift_energy, reaction_field, potential_shift, true) \
  X(ewald_switch_energy, ewald, force_switch, true)
