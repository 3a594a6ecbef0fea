#pragma once

#include "testing/matrix/module_facts.h"
#include "workflows/check/commands.h"

namespace assay {

// One compile of a unit, and what the judges say of its module.
struct Build {
  enum class State : std::uint8_t {
    kBuilt,
    kLacking,    // The toolchain or a judge lacks something.
    kRejected,   // With an ordinary error, for which the source may be to blame.
    kBrokeDown,  // A crash or a hang.
    kInvalid,
  };

  State state = State::kBuilt;
  std::string reason, output;  // Unless it is built.
  Strings command;             // As it was run in the end, without the input and the output.
  std::string command_line;
  Strings dropped;
  Metrics costs;  // Of the compile, as the benchmark measures them.
  ModuleFacts facts;
  std::string why_not_executable;
  std::string identity;  // Changes with the toolchain, the command, and every file that was read. May be "".
  bool is_cached = false;
  fs::path module;  // Is there while the builder's scratch folder is.

  bool is_built() const { return state == State::kBuilt; }
};

struct Builder {
  const Toolchain& toolchain;
  std::string toolchain_hash;
  const CheckCache& cache;

  // `scratch` is a folder for this build alone. What fails is never cached. Throws Error for a fault of the
  // machine.
  Build build(const DeviceUnit& unit, const UnitCommand& command, const fs::path& scratch) const;

  // Another sample of a build's costs.
  Metrics time_again(const Build& build, const UnitCommand& command, const fs::path& scratch) const;
};

}  // namespace assay
