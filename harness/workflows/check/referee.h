#pragma once

#include "workflows/check/build.h"
#include "workflows/check/duel.h"

namespace assay {

// One toolchain's part in the check of a unit.
struct Contestant {
  const Builder& builder;
  const UnitCommand& command;
  fs::path scratch;
  Build build;
  std::optional<Build> at_the_other_level;  // Made when it is first needed.
};

// What a launch showed of one toolchain.
struct Ruling {
  std::string values = KernelRecord::kNotExecuted;
  std::string detail;
  std::string reproduce;  // Of a difference.
  bool is_the_launchs_fault = false;
};

// Executes the kernels of one unit, and says which toolchain is to blame for a difference.
//
// A toolchain is held against the baseline, or with none, against itself at another level of optimisation.
// Where it differs from the baseline, the baseline's own unoptimised build has the casting vote: a new
// release may well be the one that is right.
class Referee {
 public:
  // `baseline` may be null. The modules of a difference are copied to `evidence`.
  Referee(const DeviceUnit& unit, Contestant& candidate, Contestant* baseline, const CheckCache& cache,
          fs::path evidence)
      : unit_(unit),
        candidate_(candidate),
        baseline_(baseline),
        cache_(cache),
        evidence_(std::move(evidence)) {}

  // On the candidate, then on the baseline. `kernel` is a name among the candidate's facts.
  std::array<Ruling, 2> rule(const std::string& kernel, const LaunchRecord& launch);

 private:
  // A build as it is called in messages.
  struct Party {
    const Build& build;
    bool is_optimised;
    std::string title;
  };

  Party as_built(const Contestant& contestant) const;
  Party at_the_other_level(Contestant& contestant) const;
  Duel duel(const Party& reference, const Party& challenger) const;
  Ruling blame(const std::string& detail, const Party& one, const Party& other) const;
  Ruling against_itself();
  std::array<Ruling, 2> against_the_baseline();

  const DeviceUnit& unit_;
  Contestant& candidate_;
  Contestant* baseline_;
  const CheckCache& cache_;
  fs::path evidence_;
  std::string kernel_;
  const LaunchRecord* launch_ = nullptr;
};

}  // namespace assay
