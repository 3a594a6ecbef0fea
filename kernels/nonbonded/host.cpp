// Bound: each force component is within 64 u of the summed magnitudes of its terms, where u is
// float's unit roundoff; a 4-ulp rsqrt, raised to the 14th power, could by itself use that up. The
// total energy averages its errors over thousands of pairs, and is within 8 u of its magnitudes.

#include "system.h"
#include "testing/kit/expect.h"
#include "testing/kit/family.h"

namespace nonbonded {
namespace {

using namespace assay;

struct Flavour {
  std::string kernel;
  Coulomb electric;
  Dispersion neutral;
  bool with_energies;
};

#define FLAVOUR(name, electric, neutral, with_energies) \
  {"nonbonded_" #name, Coulomb::electric, Dispersion::neutral, with_energies},
const std::vector<Flavour> kFlavours{NONBONDED_LAUNCHED(FLAVOUR)};
#undef FLAVOUR

void compare(const Expected& wanted, const std::vector<float>& forces, const std::vector<float>& energies,
             bool with_energies) {
  for (std::size_t i = 0; i < forces.size(); ++i) {
    expect_near("force", i, forces[i], wanted.forces[i].value,
                64 * kRoundoff<float> * wanted.forces[i].magnitude);
  }
  long double total = 0;
  for (const float energy : energies) total += energy;
  const Sum energy = with_energies ? wanted.energy : Sum{};
  expect_near("energy", 0, total, energy.value, 8 * kRoundoff<float> * energy.magnitude);
}

// The outputs are added to, so they start as zeros and not as poison; no right force is zero.
Workload prepare(Device& device, const Flavour& flavour, const System& system, const Expected& wanted) {
  const std::size_t clusters = system.atoms.size() / kClusterSize;
  const Buffer forces(device, std::vector<float>(3 * system.atoms.size()));
  const Buffer energies(device, std::vector<float>(clusters));
  const std::vector<RawBuffer> buffers{
      Buffer(device, system.atoms),
      Buffer(device, system.types),
      Buffer(device, system.pair_types),
      Buffer(device, system.list_starts),
      Buffer(device, system.neighbours),
      Buffer(device, std::vector{constants_for(flavour.electric, flavour.neutral)}),
      forces,
      energies};
  const std::size_t items = group_size(device, kItems);
  const std::size_t at_first = device.traits().has_offsets ? clusters / 3 : clusters;
  return {[=, &device] {
            const std::vector<Argument> arguments(buffers.begin(), buffers.end());
            const double seconds = device.launch({flavour.kernel, at_first, items, arguments});
            if (at_first == clusters) return seconds;
            return seconds +
                   device.launch({flavour.kernel, clusters - at_first, items, arguments, at_first * items});
          },
          [=] { compare(wanted, forces.read(), energies.read(), flavour.with_energies); }};
}

Checks checks(Device& device) {
  Checks all;
  for (const Flavour& flavour : kFlavours) {
    all.push_back({flavour.kernel, [&] {
                     const System system(3);
                     return prepare(device, flavour, system,
                                    reference(system, flavour.electric, flavour.neutral));
                   }});
  }
  return all;
}

Contests contests(Device& device) {
  return {{kFlavours.back().kernel, [&] {
             // For each pair within the cut-off: 8 for the distance, 27 for Ewald, 29 for switched
             // Lennard-Jones and 10 to accumulate, with rsqrt, exp and a division as one each.
             constexpr double kFlopsPerPair = 74;
             const Flavour& flavour = kFlavours.back();
             const System system(is_large(device) ? 16 : 8);
             const Expected wanted = reference(system, flavour.electric, flavour.neutral);
             return Contest{Unit::kFlops,
                            kFlopsPerPair * static_cast<double>(wanted.pairs),
                            {{"", prepare(device, flavour, system, wanted)}}};
           }}};
}

#define NAME(name, ...) "nonbonded_" #name,
std::vector<std::string> kernels() { return {NONBONDED_LAUNCHED(NAME) NONBONDED_NEVER_LAUNCHED(NAME)}; }
#undef NAME

const bool kRegistered = register_family({"nonbonded", kernels, checks, contests, nullptr, /*is_core=*/true});

}  // namespace
}  // namespace nonbonded
