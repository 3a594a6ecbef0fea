#pragma once

#include "testing/project/launches.h"

namespace assay {

// One launch of a kernel from two modules, on their simulator.
struct Duel {
  enum class Result : std::uint8_t {
    kAgreed,
    kDiffered,  // In a value, or since only the challenger faulted.
    kReferenceFaulted,
    kUnsupported,
    kLaunchIsWrong,  // It shows nothing of any compiler, as the user wrote it.
  };

  struct Side {
    fs::path module;
    std::string symbol;
    bool is_optimised = true;
  };

  Result result = Result::kAgreed;
  std::string detail;

  // Throws Error if the simulator crashes.
  static Duel between(const Side& reference, const Side& challenger, const LaunchRecord& launch);
};

// The device that runs such a module with no GPU.
std::string simulator_for(const fs::path& module);

}  // namespace assay
