#include "sim/core/scheduler.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace assay::sim {
namespace {

// Far more bytes than all the strands of a block can have guessed and not yet checked.
constexpr std::size_t kMostGuesses = 1 << 16;

// A block's barriers. They count waves, and a wave arrives when all its live strands have.
class Barriers {
 public:
  explicit Barriers(RaceDetector& races) : races_(races) {}

  // These say whether anything happened.
  bool admit(Strands wave) {
    const Strand::Arrival* first = nullptr;
    for (const Strand* strand : wave) {
      if (!strand->is_alive()) continue;
      if (first == nullptr) first = &strand->arrival;
      if (strand->state != Strand::State::kAtBarrier || strand->arrival.barrier != first->barrier)
        return false;
    }
    if (first == nullptr) return false;
    Barrier& barrier = barriers_.at(first->barrier);
    barrier.waves_wanted = first->waves;
    for (Strand* strand : wave) {
      if (!strand->is_alive()) continue;
      if (barrier.waves_wanted != 0) races_.release(strand->id, barrier.clock);
      strand->state = strand->arrival.waits ? Strand::State::kInBarrier : Strand::State::kRunning;
      if (strand->arrival.waits) barrier.waiting.push_back(strand);
    }
    if (++barrier.waves == barrier.waves_wanted) release(barrier);
    return true;
  }

  bool release_those_for_all(std::size_t live_waves) {
    for (Barrier& barrier : barriers_) {
      if (barrier.waves == 0 || barrier.waves_wanted != 0 || barrier.waves < live_waves) continue;
      races_.order_all();
      release(barrier);
      return true;
    }
    return false;
  }

  // For when nothing else can move: a barrier with a count that only waves which have exited could meet.
  bool release_one_left_by(std::size_t exited_waves) {
    for (Barrier& barrier : barriers_) {
      if (barrier.waiting.empty() || barrier.waves_wanted == 0 ||
          barrier.waves + exited_waves < barrier.waves_wanted)
        continue;
      release(barrier);
      return true;
    }
    return false;
  }

 private:
  struct Barrier {
    std::size_t waves = 0, waves_wanted = 0;
    std::vector<Strand*> waiting;
    RaceDetector::Clock clock;
  };

  void release(Barrier& barrier) {
    Value sum;
    for (const Strand* strand : barrier.waiting)
      sum = {sum.bits + strand->arrival.vote.bits, spread(sum.poison | strand->arrival.vote.poison)};
    for (Strand* strand : barrier.waiting) {
      strand->leave_barrier(sum, barrier.waiting.size());
      races_.acquire(strand->id, barrier.clock);
      strand->state = Strand::State::kRunning;
    }
    barrier = {};
  }

  RaceDetector& races_;
  std::array<Barrier, kBarriers> barriers_;
};

[[noreturn]] void fail_as_stuck(const Machine& machine, Strands strands) {
  const Wording& words = machine.wording;
  const Strand& first = **std::ranges::find_if(strands, &Strand::is_alive);
  for (const Strand* other : strands) {
    if (!other->is_alive() || other->site() == first.site()) continue;
    fail(machine, first,
         fmt::format("the barrier cannot complete: {} {} waits at {}", words.strand, other->id,
                     words.site(other->site())));
  }
  fail(machine, first,
       fmt::format("the barrier cannot complete: the {}s that it waits for will never come to it",
                   words.strand));
}

// `steps` are the block's so far.
void take_turn(Machine& machine, Strand& strand, std::uint64_t& steps) {
  machine.running = &strand;
  try {
    steps += strand.run(machine.longest_turn);
    if (steps > machine.step_limit && strand.is_alive())
      throw Fault{
          fmt::format("the step limit of {} instructions in a block was reached", machine.step_limit)};
  } catch (const Fault& fault) {
    machine.races.judge_reads();  // A race is the likelier cause.
    fail(machine, strand, fault.message);
  } catch (const Unsupported& lack) {
    throw Unsupported{fmt::format("{}: {}", machine.wording.site(strand.site()), lack.message)};
  }
  if (machine.races.reads_to_judge() > kMostGuesses) machine.races.judge_reads();
}

}  // namespace

void fail(const Machine& machine, const Strand& strand, std::string_view what) {
  throw Fault{machine.describe(strand, what)};
}

void run_block(Machine& machine, Strands strands, std::size_t strands_in_wave, Regroup regroup) {
  ++machine.blocks_begun;
  machine.races.begin_block(strands.size());
  Barriers barriers(machine.races);
  const std::size_t waves = (strands.size() + strands_in_wave - 1) / strands_in_wave;
  std::uint64_t steps = 0;
  for (std::size_t live_waves = 1; live_waves > 0;) {
    bool has_moved = false;
    live_waves = 0;
    for (std::size_t earlier = 0; earlier < waves; ++earlier) {
      const std::size_t first = machine.in_turn(earlier, waves) * strands_in_wave;
      const Strands wave = strands.subspan(first, std::min(strands_in_wave, strands.size() - first));
      for (std::size_t place = 0; place < wave.size(); ++place) {
        Strand* strand = wave[machine.in_turn(place, wave.size())];
        if (!strand->is_running()) continue;
        take_turn(machine, *strand, steps);
        has_moved = true;
      }
      has_moved |= regroup != nullptr && regroup(wave);
      has_moved |= barriers.admit(wave);
      if (std::ranges::any_of(wave, &Strand::is_alive)) ++live_waves;
    }
    has_moved |= barriers.release_those_for_all(live_waves);
    if (has_moved || barriers.release_one_left_by(waves - live_waves)) continue;
    machine.races.judge_reads();
    fail_as_stuck(machine, strands);
  }
  machine.races.judge_reads();
  machine.counts.instructions += steps;
}

}  // namespace assay::sim
