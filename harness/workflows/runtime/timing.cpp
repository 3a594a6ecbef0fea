#include "workflows/runtime/timing.h"

#include "device/sycl_entries.h"
#include "model/change.h"
#include "testing/kit/family.h"

namespace assay {
namespace {

// A workload, and where its times go.
struct Runner {
  Workload workload;
  Samples* times;
  int runs = 0;

  double run() {
    // An FFT in place grows its data 64-fold a run at most, so 16 runs stay within float's range.
    constexpr int kRunsBetweenRefreshes = 16;
    if (runs++ % kRunsBetweenRefreshes == 0) workload.refresh();
    return workload.run();
  }
};

// The one that has had the least time runs next, so that whatever disturbs the machine hits each alike. A
// sample is the median of its runs.
void take_repetition(std::vector<Runner>& runners, double seconds) {
  constexpr double kShortestRun = 1e-5;  // A coarse timer may give zero.
  std::vector<Samples> runs(runners.size());
  Samples totals(runners.size());
  for (auto least = totals.begin(); *least < seconds; least = std::ranges::min_element(totals)) {
    const std::size_t turn = least - totals.begin();
    *least += std::max(runs[turn].emplace_back(runners[turn].run()), kShortestRun);
  }
  for (std::size_t turn = 0; turn < runners.size(); ++turn)
    runners[turn].times->push_back(median(runs[turn]));
  std::ranges::rotate(runners, runners.begin() + 1);
}

void enter_peers(const Contest& contest, ContestTimes& times, std::vector<Runner>& runners) {
  for (const auto& [peer, workload] : std::span(contest.entrants).subspan(1)) {
    try {
      workload.run();
      workload.verify();
      runners.push_back({workload, &times.peers[peer]});
    } catch (const KernelFault& fault) {
      fmt::print("assay: the peer {}/{} is left out: {}\n", times.name, peer, fault.what());
    }
  }
}

// Every round has new buffers, since where they happen to lie can favour either module. Peers and the
// verification are for the first.
void take_round(const std::vector<Trial<Contest>>& sides, int round, int repetitions, ContestTimes& times) {
  std::vector<Runner> runners;
  for (std::size_t turn = 0; turn < sides.size(); ++turn) {
    const std::size_t side = (turn + round) % sides.size();
    const Contest contest = sides[side].prepare();
    times.rate = contest.unit == Unit::kFlops   ? "gflops"
                 : contest.unit == Unit::kBytes ? "gb_per_second"
                                                : "events_per_second";
    times.amount = contest.unit == Unit::kEvents ? contest.amount : contest.amount / 1e9;
    const Workload& kernel = contest.entrants.front().workload;
    kernel.run();  // This run also takes the JIT's time.
    if (round == 0) kernel.verify();
    runners.push_back({kernel, &times.modules[side]});
    if (round == 0 && side + 1 == sides.size()) enter_peers(contest, times, runners);
  }
  for (int repetition = 0; repetition < repetitions; ++repetition)
    take_repetition(runners, seconds_per_repetition(sides.size() > 1));
}

void time_contest(const std::vector<Trial<Contest>>& sides, const TimingRequest& request,
                  ContestTimes& times) {
  constexpr int kMostRoundsOfAContest = 8;
  static_assert(kMostRoundsOfAContest <= kMostRounds);
  // More than any comparison has, so that what is settled here stays so there.
  constexpr std::size_t kBenchmarks = 256;
  times.modules.resize(sides.size());
  for (int round = 0; round < kMostRoundsOfAContest; ++round) {
    take_round(sides, round, request.repetitions, times);
    if (sides.size() == 1) return;
    const Verdict verdict =
        paired_change(times.modules[0], times.modules[1], kBenchmarks).verdict(request.threshold);
    if (verdict == Verdict::kUnchanged || (verdict != Verdict::kInconclusive && round > 0)) return;
  }
}

}  // namespace

std::vector<ContestTimes> time_family(const TimingRequest& request) {
  std::vector<std::unique_ptr<Device>> devices;
  std::vector<Contests> contests;
  for (const std::string& module : request.modules) {
    Device& device = *devices.emplace_back(with_sycl_entries(open_device(module, request.device), module));
    if (device.traits().is_simulated) throw DeviceUnavailable("a simulator's times mean nothing");
    contests.push_back(family_named(request.family).contests(device));
  }
  std::vector<ContestTimes> all;
  for (std::size_t index = 0; index < contests.front().size(); ++index) {
    std::vector<Trial<Contest>> sides;
    for (const Contests& of_module : contests) sides.push_back(of_module.at(index));
    ContestTimes times{sides.front().name, devices.front()->traits().name};
    try {
      if (!request.is_all_the_same && !contains(request.same_kernels, times.name))
        time_contest(sides, request, times);
      all.push_back(times);
    } catch (const KernelFault& fault) {
      throw KernelFault(fmt::format("{}: {}", times.name, fault.what()));
    } catch (const DeviceUnavailable& absence) {
      fmt::print("assay: {} is left out: {}\n", times.name, absence.what());
    }
  }
  return all;
}

}  // namespace assay
