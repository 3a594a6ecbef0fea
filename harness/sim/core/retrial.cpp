#include "sim/core/retrial.h"

#include <fmt/ranges.h>

namespace assay::sim {
namespace {

// After zeros: -1 or a NaN, large and small numbers of either sign, and two kinds of noise.
constexpr Contents kOtherContents[]{
    {~Bits{0}},           {0x7F7F7F7F7F7F7F7F},       {0x8080808080808080},      {0xFEFEFEFEFEFEFEFE},
    {0x0000000100000001}, {0x243F6A8885A308D3, true}, {0x13198A2E03707344, true}};

// Of global memory, by slot. It is taken before every launch, and so leaves out the constant bytes, which
// may be a whole code object.
using Image = std::vector<Bytes>;

Place variable_part(Region& region) {
  return region.bytes.at(region.constant_bytes, region.bytes.size() - region.constant_bytes);
}

Image image_of(Machine& machine) {
  Image image;
  for (Region& region : machine.global.regions()) {
    const Place part = variable_part(region);
    image.push_back({{part.bits, part.bits + part.size}, {part.poison, part.poison + part.size}});
  }
  return image;
}

void restore(Machine& machine, const Image& image) {
  for (std::size_t slot = 0; slot < image.size(); ++slot) {
    const Place part = variable_part(machine.global.regions()[slot]);
    std::ranges::copy(image[slot].bits, part.bits);
    std::ranges::copy(image[slot].poison, part.poison);
  }
}

// Neighbouring bytes with poison. They are judged together, since part of a number may be the same by chance.
struct Stretch {
  std::size_t slot, offset, size;
};

std::vector<Stretch> poison_in(const Image& image) {
  std::vector<Stretch> stretches;
  for (std::size_t slot = 0; slot < image.size(); ++slot) {
    const std::vector<std::uint8_t>& poison = image[slot].poison;
    for (std::size_t at = 0; at < poison.size(); ++at) {
      if (poison[at] == 0) continue;
      if (at == 0 || poison[at - 1] == 0) stretches.push_back({slot, at, 0});
      ++stretches.back().size;
    }
  }
  return stretches;
}

std::string doubts_of(const Machine& machine) {
  std::vector<std::string> doubts{machine.doubts.stray_read, machine.races.first_doubt(),
                                  machine.doubts.decision};
  std::erase(doubts, "");
  return fmt::to_string(fmt::join(doubts, "; "));
}

void run_with(Machine& machine, Contents contents, const std::function<void()>& run_blocks) {
  machine.unwritten = contents;
  machine.printed.clear();
  for (Region& region : machine.global.regions()) {
    Bytes& bytes = region.bytes;  // An initialiser or an earlier launch may have left poison.
    if (!machine.is_retrial && !machine.last_poison_store) continue;
    for (std::size_t at = region.constant_bytes; at < bytes.size(); ++at) {
      if (bytes.poison[at] != 0)
        bytes.bits[at] = (bytes.bits[at] & ~bytes.poison[at]) | (contents.byte_at(at) & bytes.poison[at]);
    }
  }
  try {
    run_blocks();
  } catch (const Fault& fault) {
    const std::string doubts = doubts_of(machine);
    throw Fault{doubts.empty() ? fault.message : fmt::format("{}; then {}", doubts, fault.message)};
  }
}

// What is poison in both may differ.
void expect_same_results(Machine& machine, const Image& first) {
  for (std::size_t slot = 0; slot < first.size(); ++slot) {
    Region& region = machine.global.regions()[slot];
    const Place now = variable_part(region);
    const Bytes& then = first[slot];
    for (std::size_t at = 0; at < then.size(); ++at) {
      if (((then.bits[at] ^ now.bits[at]) & ~(then.poison[at] & now.poison[at])) != 0)
        throw Fault{fmt::format("{}; byte {} of {} depends on that", doubts_of(machine),
                                region.constant_bytes + at, region.name)};
    }
  }
}

}  // namespace

void run_with_retrials(Machine& machine, const std::function<void()>& run_blocks) {
  const Image before = image_of(machine);
  const std::uint64_t cycles_before = machine.cycles;
  machine.doubts = {};
  machine.races.begin_launch();
  machine.is_retrial = false;
  run_with(machine, {}, run_blocks);
  // A stray read gives poison, so it matters only if poison did.
  if (machine.doubts.decision.empty() && !machine.doubts.has_stored_poison &&
      machine.races.first_doubt().empty())
    return;

  Image first = image_of(machine);
  const std::string printed = machine.printed;
  const std::tuple records(machine.counts, machine.cycles, machine.last_poison_store);
  std::vector<Stretch> unchanged = poison_in(first);
  std::vector<Contents> trials(std::begin(kOtherContents), std::end(kOtherContents));
  for (const Bits pattern : machine.doubts.comparands) trials.push_back({pattern});
  machine.is_retrial = true;
  for (const Contents contents : trials) {
    if (unchanged.empty() && doubts_of(machine).empty()) break;
    restore(machine, before);
    machine.cycles = cycles_before;
    run_with(machine, contents, run_blocks);
    expect_same_results(machine, first);
    if (machine.printed != printed) throw Fault{doubts_of(machine) + "; what it prints depends on that"};
    std::erase_if(unchanged, [&](const Stretch& stretch) {
      return std::memcmp(&first[stretch.slot].bits[stretch.offset],
                         variable_part(machine.global.regions()[stretch.slot]).bits + stretch.offset,
                         stretch.size) != 0;
    });
  }
  for (const Stretch& stretch : unchanged)
    std::fill_n(&first[stretch.slot].poison[stretch.offset], stretch.size, 0);
  restore(machine, first);
  std::tie(machine.counts, machine.cycles, machine.last_poison_store) = records;
}

}  // namespace assay::sim
