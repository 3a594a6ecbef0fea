// How the threads of a launch are started, and how those of a warp come together.

#include <algorithm>

#include "sim/core/retrial.h"
#include "sim/core/scheduler.h"
#include "sim/ptx/memory.h"

namespace assay::sim::ptx {
namespace {

using State = Strand::State;

// The lanes that `first` waits for, if they have all come.
std::vector<Thread*> party_of(const Thread& first, std::span<Thread> warp) {
  std::vector<Thread*> party;
  for (Thread& other : warp) {
    const bool waits_alike = other.state == first.state && other.members == first.members;
    if (first.members == Thread::kWhoeverComes) {
      if (waits_alike && other.current == first.current) party.push_back(&other);
    } else if ((first.members >> other.lane() & 1) != 0 && other.is_alive()) {
      if (!waits_alike || other.opcode() != first.opcode()) return {};
      party.push_back(&other);
    }
  }
  return party;
}

// Whether any went on.
bool gather_lanes(std::span<Thread> warp, bool by_convergence) {
  bool has_moved = false;
  for (const Thread& first : warp) {
    if (first.state != State::kAwaitingWave || (first.members == Thread::kWhoeverComes) != by_convergence)
      continue;
    const std::vector<Thread*> party = party_of(first, warp);
    if (party.empty()) continue;
    first.current->collect(party);
    for (Thread* member : party) member->state = State::kRunning;
    has_moved = true;
  }
  return has_moved;
}

void check_aligned_barriers(std::span<const Thread> warp) {
  const Instruction* first = nullptr;
  for (const Thread& thread : warp) {
    if (thread.state != State::kAtBarrier) continue;
    if (first == nullptr) first = thread.current;
    if (thread.current != first && thread.current->form<BarrierForm>().is_aligned)
      fail(thread.around->machine, thread,
           "the barrier cannot complete: it is aligned, and others of the warp are at another");
  }
}

bool regroup(Strands wave) {
  const std::span warp(static_cast<Thread*>(wave.front()), wave.size());
  bool has_moved = gather_lanes(warp, /*by_convergence=*/false);
  // Lanes have converged as far as they will when none can run.
  if (std::ranges::none_of(warp, &Thread::is_running))
    has_moved |= gather_lanes(warp, /*by_convergence=*/true);
  check_aligned_barriers(warp);
  return has_moved;
}

}  // namespace

void run_grid(const Function& kernel, const Surroundings& around, std::vector<Thread>& threads) {
  around.spaces.begin_launch(kernel, around.launch);
  threads.resize(around.launch.block.count());
  std::vector<Strand*> strands;
  for (Thread& thread : threads) {
    thread.id = strands.size();
    thread.around = &around;
    strands.push_back(&thread);
  }
  Machine& machine = around.machine;
  run_with_retrials(machine, [&] {
    for (std::uint64_t earlier = 0; earlier < around.launch.grid.count(); ++earlier) {
      machine.block = machine.in_turn(earlier, around.launch.grid.count());
      for (Thread& thread : threads) thread.start(kernel);
      run_block(machine, strands, kWarpSize, regroup);
    }
  });
}

}  // namespace assay::sim::ptx
