#pragma once

#include "testing/project/unit.h"
#include "workflows/check/cache.h"
#include "workflows/compile_time/workload.h"

namespace assay {

// How one toolchain compiles a unit to a module: PTX, a relocatable code object or SPIR-V.
struct UnitCommand {
  CompileWorkload workload;
  Strings dropped;   // Of the unit's flags.
  std::string lack;  // Why this toolchain cannot, or "".

  bool calls_nvcc() const { return workload.command.front() == "%nvcc"; }
  bool is_optimised() const;
  // The same without optimisation, or if it has none, with it.
  UnitCommand at_the_other_level() const;
};

struct UnitCommands {
  std::vector<std::vector<UnitCommand>> by_toolchain;  // Then by unit.
  Strings supplied;  // A line for each of Assay's own SDKs that stands in for the user's.
};

// `identity` tells these toolchains from all others, so that the cache can spare the trial compiles.
UnitCommands commands_for(const std::vector<DeviceUnit>& units, const std::vector<Toolchain>& toolchains,
                          const CheckCache& cache, const std::string& identity);

}  // namespace assay
