#include "workflows/runtime/timing.h"

#include <list>

#include "device/sycl_entries.h"
#include "testing/kit/family.h"

namespace assay {
namespace {

// A workload, and where its times go.
struct Runner {
  Workload workload;
  Samples* times;
  int runs = 0;

  double run() {
    // An FFT in place grows its data 64-fold a run at most, and so does its peer. Sixteen runs stay within
    // float's range.
    constexpr int kRunsBetweenRefreshes = 8;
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

// A contest, between its rounds.
class Match {
 public:
  Match(std::vector<Trial<Contest>> sides, const std::string& device)
      : sides_(std::move(sides)), times_{sides_.front().name, device} {}

  const ContestTimes& times() const { return times_; }

  // Every round has new buffers, since where they happen to lie can favour one entrant. The first verifies
  // all. A comparison has its peers only in that.
  void take_round(int repetitions, bool has_peers) {
    times_.modules.resize(sides_.size());
    std::vector<Runner> runners;
    for (std::size_t turn = 0; turn < sides_.size(); ++turn) {
      const std::size_t side = (turn + rounds_) % sides_.size();
      const Contest contest = sides_[side].prepare();
      times_.rate = contest.unit == Unit::kFlops   ? "gflops"
                    : contest.unit == Unit::kBytes ? "gb_per_second"
                                                   : "events_per_second";
      times_.amount = contest.unit == Unit::kEvents ? contest.amount : contest.amount / 1e9;
      warm_up(contest.entrants.front().workload);
      runners.push_back({contest.entrants.front().workload, &times_.modules[side]});
      if (has_peers && side + 1 == sides_.size() && (rounds_ == 0 || side == 0))
        enter_peers(contest, runners);
    }
    for (int repetition = 0; repetition < repetitions; ++repetition)
      take_repetition(runners, seconds_per_repetition(sides_.size() > 1));
    ++rounds_;
  }

  // A change must show in two rounds.
  bool is_settled(double threshold) const {
    if (sides_.size() == 1) return false;
    const Verdict verdict = verdict_on(times_, threshold);
    return verdict == Verdict::kUnchanged || (verdict != Verdict::kInconclusive && rounds_ > 1);
  }

 private:
  // This run also takes the JIT's time.
  void warm_up(const Workload& workload) const {
    workload.refresh();
    workload.run();
    if (rounds_ == 0) workload.verify();
  }

  void enter_peers(const Contest& contest, std::vector<Runner>& runners) {
    for (const auto& [peer, workload] : std::span(contest.entrants).subspan(1)) {
      if (rounds_ > 0 && !times_.peers.contains(peer)) continue;
      try {
        warm_up(workload);
        runners.push_back({workload, &times_.peers[peer]});
      } catch (const KernelFault& fault) {
        fmt::print("assay: the peer {}/{} is left out: {}\n", times_.name, peer, fault.what());
      }
    }
  }

  std::vector<Trial<Contest>> sides_;
  ContestTimes times_;
  int rounds_ = 0;
};

// The repetitions of each round. One module has those that were asked for, in all.
std::vector<int> rounds_of(const TimingRequest& request) {
  constexpr int kOfAComparison = 8;
  constexpr int kOfOneModule = 3;
  static_assert(2 * kOfAComparison <= kMostRounds);
  std::vector<int> rounds(request.modules.size() > 1 ? kOfAComparison
                                                     : std::min(kOfOneModule, request.repetitions));
  const std::size_t in_all = request.repetitions * (request.modules.size() > 1 ? rounds.size() : 1);
  for (std::size_t repetition = 0; repetition < in_all; ++repetition) ++rounds[repetition % rounds.size()];
  return rounds;
}

}  // namespace

Verdict verdict_on(const ContestTimes& times, double threshold) {
  // More than any comparison has, so that what is settled here stays so there.
  constexpr std::size_t kBenchmarks = 256;
  if (times.modules.empty()) return Verdict::kUnchanged;
  return paired_change(times.modules.at(0), times.modules.at(1), kBenchmarks).verdict(threshold);
}

std::vector<ContestTimes> time_family(const TimingRequest& request) {
  std::vector<std::unique_ptr<Device>> devices;
  std::vector<Contests> contests;
  for (const std::string& module : request.modules) {
    Device& device = *devices.emplace_back(with_sycl_entries(open_device(module, request.device), module));
    if (device.traits().is_simulated) throw DeviceUnavailable("a simulator's times mean nothing");
    contests.push_back(family_named(request.family).contests(device));
  }
  std::vector<ContestTimes> finished;
  std::list<Match> open;
  for (std::size_t index = 0; index < contests.front().size(); ++index) {
    std::vector<Trial<Contest>> sides;
    for (const Contests& of_module : contests) sides.push_back(of_module.at(index));
    const Match match(sides, devices.front()->traits().name);
    if (!request.to_confirm.empty() && !contains(request.to_confirm, match.times().name)) continue;
    const bool is_same = request.is_all_the_same || contains(request.same_kernels, match.times().name);
    is_same ? finished.push_back(match.times()) : open.push_back(match);
  }
  // The rounds of a contest lie apart, so that no passing state of the machine has them all.
  for (const int repetitions : rounds_of(request)) {
    open.remove_if([&](Match& match) {
      try {
        match.take_round(repetitions, request.to_confirm.empty());
      } catch (const KernelFault& fault) {
        throw KernelFault(fmt::format("{}: {}", match.times().name, fault.what()));
      } catch (const DeviceUnavailable& absence) {
        fmt::print("assay: {} is left out: {}\n", match.times().name, absence.what());
        return true;
      }
      if (!match.is_settled(request.threshold)) return false;
      finished.push_back(match.times());
      return true;
    });
  }
  for (const Match& match : open) finished.push_back(match.times());
  return finished;
}

}  // namespace assay
