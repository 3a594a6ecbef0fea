#pragma once

#include "base/json.h"
#include "base/statistics.h"
#include "base/text.h"
#include "model/change.h"

// What happens in the process that times one family's modules. It may be crashed by them.
namespace assay {

struct TimingRequest {
  std::string family;
  Strings modules;  // One, or the baseline's and then the other.
  std::string device;
  int repetitions = 1;
  double threshold = 0;
  // Those whose code is the same in both. A contest that is named after none of the family's needs them all.
  Strings same_kernels;
  bool is_all_the_same = false;
  Strings to_confirm;  // If there are any, only these contests are timed, and without their peers.
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimingRequest, family, modules, device, repetitions, threshold,
                                   same_kernels, is_all_the_same, to_confirm)

// The n-th of all these times were taken together.
struct ContestTimes {
  std::string name;
  std::string device;
  std::string rate;              // The name of the metric.
  double amount = 0;             // Over the seconds of a run, it gives the rate.
  std::vector<Samples> modules;  // Empty if it was not timed, since its code is the same.
  std::map<std::string, Samples> peers;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ContestTimes, name, device, rate, amount, modules, peers)

// Of two modules, as far as the times so far can say.
Verdict verdict_on(const ContestTimes& times, double threshold);

// Each entrant runs for so long in a repetition. A comparison takes more repetitions, and shorter ones.
inline double seconds_per_repetition(bool compares) { return compares ? 0.02 : 0.05; }

// Verifies every entrant of the family's contests, and times them in turns. Of two modules it goes on until
// their verdict is settled. Throws KernelFault or DeviceUnavailable.
std::vector<ContestTimes> time_family(const TimingRequest& request);

}  // namespace assay
