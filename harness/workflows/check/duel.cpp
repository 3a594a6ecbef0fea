#include "workflows/check/duel.h"

#include <csignal>
#include <cstring>

#include "base/parallel.h"
#include "device/registry.h"
#include "testing/run/plan.h"
#include "workflows/check/agreement.h"

namespace assay {
namespace {

struct Observation {
  Outputs outputs;
  std::string fault;
  double instructions = 0;

  bool has_run_out_of_steps() const { return mentions(fault, "the step limit"); }
};

Observation observe(const Duel::Side& side, Call& call, const std::string& settings = "") {
  Observation seen;
  call.shape.kernel = side.symbol;
  try {
    const auto device = open_device(side.module, simulator_for(side.module) + ":" + settings);
    std::tie(seen.outputs.before, seen.outputs.after) =
        call.perform(*device, ModuleInterface::of(read_bytes(side.module)));
    seen.outputs.printed = device->printed();
    seen.instructions = device->counts().at("executed_instructions");
  } catch (const KernelFault& fault) {
    seen.fault = replace_all(fault.what(), side.symbol + ": ", "");
  }
  return seen;
}

// Unoptimised code may be slower by any factor, since it keeps the loops that have a closed form.
Duel judge_fault(const Observation& faulty, const Duel::Side& side, const Observation& sound,
                 Duel::Result blame) {
  constexpr double kSurelyShort = 2e6;  // A hundredth of the limit.
  if (faulty.has_run_out_of_steps() && (!side.is_optimised || sound.instructions > kSurelyShort))
    return {Duel::Result::kLaunchIsWrong, "it is too long to simulate: make the launch smaller"};
  return {blame, faulty.fault};
}

// What changes when the reference's own threads take their turns in another order, no compiler has promised.
Duel judge_values(const Duel::Side& reference, const Observation& expected, const Observation& found,
                  Call& call, const Leeway& leeway) {
  auto differences = disagreements(expected.outputs, found.outputs, leeway);
  if (differences.empty() && !expected.outputs.has_any_effect(leeway))
    return {Duel::Result::kLaunchIsWrong,
            "it changes no buffer and no variable that is compared, and prints nothing"};
  if (differences.empty()) return {};
  const std::string first = differences.begin()->first;
  for (const char* order : {"long-turns", "long-turns,reverse"}) {
    const Observation reordered = observe(reference, call, order);
    if (!reordered.fault.empty()) continue;
    for (const auto& [label, how] : disagreements(expected.outputs, reordered.outputs, leeway))
      differences.erase(label);
  }
  if (!differences.empty()) return {Duel::Result::kDiffered, differences.begin()->second};
  return {Duel::Result::kLaunchIsWrong,
          first + " depends on the order in which threads run: name it in 'unordered' or 'ignore'"};
}

Duel hold_duel(const Duel::Side& reference, const Duel::Side& challenger, const LaunchRecord& launch) {
  Call call = launch.call();
  for (const std::string& label : launch.leeway.ignored + launch.leeway.unordered) {
    if (label != kPrinted && !contains(call.labels(), label))
      throw Error("'{}' is none of its buffers and variables", label);
  }
  const Observation expected = observe(reference, call);
  const Observation found = observe(challenger, call);
  if (!expected.fault.empty() && !found.fault.empty())
    return {Duel::Result::kLaunchIsWrong, "it faults in both builds: " + found.fault};
  if (!found.fault.empty()) return judge_fault(found, challenger, expected, Duel::Result::kDiffered);
  if (!expected.fault.empty())
    return judge_fault(expected, reference, found, Duel::Result::kReferenceFaulted);
  return judge_values(reference, expected, found, call, launch.leeway);
}

}  // namespace

std::string simulator_for(const fs::path& module) {
  return &format_of(module) == &kPtxFormat ? "ptx-sim" : "amdgpu-sim";
}

Duel Duel::between(const Side& reference, const Side& challenger, const LaunchRecord& launch) {
  const auto as_answer = [](const Duel& duel) { return static_cast<char>(duel.result) + duel.detail; };
  const double seconds = scaled_limits({.seconds = 300}).seconds;
  const Apart ended = run_apart(
      [&] {
        try {
          return as_answer(hold_duel(reference, challenger, launch));
        } catch (const DeviceUnavailable& lack) {
          return as_answer({Result::kUnsupported, lack.what()});
        } catch (const Error& mistake) {
          return as_answer(
              {Result::kLaunchIsWrong, replace_all(mistake.what(), reference.symbol, "the kernel")});
        }
      },
      seconds);
  if (ended.signal == SIGXCPU)
    return {Result::kLaunchIsWrong,
            fmt::format("it takes over {} s to simulate: make the launch smaller", seconds)};
  if (ended.signal != 0)
    throw Error("{}: the simulator was ended by a signal: {}", launch.place, strsignal(ended.signal));
  return {static_cast<Result>(ended.answer.front()), ended.answer.substr(1)};
}

}  // namespace assay
