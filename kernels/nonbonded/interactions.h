#pragma once

#include "../portable/portable.h"
#include "data.h"

// One pair of atoms within the cut-off.
namespace nonbonded {

struct Interaction {
  float force_over_r;
  float energy;
};

struct Distance {
  float squared, inverse;
};

template <Coulomb Kind>
DEVICE Interaction coulomb(float charges, Distance r, const Constants& constants) {
  const float inverse2 = r.inverse * r.inverse;
  if constexpr (Kind == Coulomb::reaction_field) {
    return {charges * ((r.inverse * inverse2) - (2 * constants.reaction_k)),
            charges * (r.inverse + (constants.reaction_k * r.squared) - constants.coulomb_shift)};
  } else {
    // erfc by Abramowitz and Stegun, 7.1.26: within 1.5e-7.
    constexpr float kTwoOverRootPi = 1.128379167F;
    const float x = constants.ewald_beta * r.squared * r.inverse;
    const float gaussian = gpu::exp(-x * x);
    const float t = 1 / (1 + (0.3275911F * x));
    const float series =
        0.254829592F +
        (t * (-0.284496736F + (t * (1.421413741F + (t * (-1.453152027F + (t * 1.061405429F)))))));
    const float screened = t * series * gaussian * r.inverse;
    return {charges * (screened + (kTwoOverRootPi * constants.ewald_beta * gaussian)) * inverse2,
            charges * (screened - constants.coulomb_shift)};
  }
}

// Of the potential r^-Power.
template <Dispersion Kind, int Power>
DEVICE Interaction power_law(float potential, Distance r, float switch_radius, Switch smoothing) {
  Interaction result{Power * potential * r.inverse * r.inverse, potential + smoothing.shift};
  if constexpr (Kind == Dispersion::force_switch) {
    const float d = gpu::max((r.squared * r.inverse) - switch_radius, 0.0F);
    result.force_over_r += Power * (smoothing.a + (smoothing.b * d)) * d * d * r.inverse;
    result.energy -= Power * ((smoothing.a * (1.0F / 3)) + (smoothing.b * 0.25F * d)) * d * d * d;
  }
  return result;
}

template <Dispersion Kind>
DEVICE Interaction lennard_jones(PairType type, Distance r, const Constants& constants) {
  const float inverse2 = r.inverse * r.inverse;
  const float inverse6 = inverse2 * inverse2 * inverse2;
  const Interaction pull = power_law<Kind, 6>(inverse6, r, constants.switch_radius, constants.sixth);
  const Interaction push =
      power_law<Kind, 12>(inverse6 * inverse6, r, constants.switch_radius, constants.twelfth);
  return {(type.c12 * push.force_over_r) - (type.c6 * pull.force_over_r),
          (type.c12 * push.energy) - (type.c6 * pull.energy)};
}

}  // namespace nonbonded
