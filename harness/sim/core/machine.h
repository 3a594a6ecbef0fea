#pragma once

#include <array>
#include <optional>

#include "sim/core/memory.h"
#include "sim/core/strand.h"

namespace assay::sim {

struct Counts {
  std::uint64_t instructions = 0, global_accesses = 0, shared_accesses = 0;
};

// What a launch did that is a fault only if its results depend on it: see retrial.h.
struct Doubts {
  std::string decision;    // The first that poison made.
  std::string stray_read;  // The first that lay partly outside its object.
  bool has_stored_poison = false;
  std::vector<Bits> comparands;  // Some of the values that poison was compared with, as patterns.
};

// A copy of all the bytes that an access asked for, the absent ones too.
struct Window {
  std::array<std::uint8_t, 64> bits, poison;

  Place place() { return {bits.data(), poison.data(), bits.size()}; }
};

// What outlasts a launch, on any simulator. A load or store locates its bytes here, gets or puts
// them, and then says that it did.
struct Machine {
  Wording wording;
  std::uint64_t step_limit;  // For each block.
  GlobalMemory global;
  // Its clock must outlast a launch, as the histories of shared bytes do.
  RaceDetector races{wording, [this](std::string_view what) { return describe(*running, what); }};
  Counts counts;
  std::optional<Site> last_poison_store;  // To global memory.
  std::uint64_t block = 0;                // The number in its grid of the one that runs.
  std::uint64_t blocks_begun = 0;
  std::uint64_t cycles = 0;  // There is no time here, so a clock advances when it is read.
  const Strand* running = nullptr;
  Contents unwritten;
  Doubts doubts;
  bool is_retrial = false;
  // Blocks and strands take their turns from the last. What that changes, a GPU does not promise either.
  bool is_reversed = false;
  std::uint64_t longest_turn =
      4096;             // In steps, so that a strand which spins on another's store lets that one run.
  std::string printed;  // By the launch that runs, or ran last.

  // The one whose turn comes after `earlier` others have had theirs.
  std::uint64_t in_turn(std::uint64_t earlier, std::uint64_t count) const {
    return is_reversed ? count - 1 - earlier : earlier;
  }
  // Throws Unsupported for a flood.
  void print(std::string_view text);

  // With where the strand is.
  std::string describe(const Strand& strand, std::string_view what) const;

  // For what decides where a strand goes or what it touches.
  Bits decide(Value value, const char* role) {
    if (value.poison != 0) [[unlikely]]
      note_decision(role);
    return value.bits;
  }
  void note_decision(const char* role);
  void note_comparison(Value left, Value right, int width);

  // These throw Fault unless some of the bytes, and all that are `needed`, are within the object.
  // The place has only those within it. Each block finds shared memory all poison.
  Place locate(const std::string& name, const Place& object, Bits offset, std::size_t size, ByteMask needed) {
    if (offset > object.size || size > object.size - offset) [[unlikely]]
      return locate_in_part(name, object, offset, size, needed);
    return {object.bits + offset, object.poison + offset, size};
  }
  Place locate(Region& region, Bits address, std::size_t size, ByteMask needed = kEveryByte) {
    return locate(region.name, region.bytes.at(0, region.bytes.size()), address - region.start, size, needed);
  }
  Place locate_global(Bits address, std::size_t size, ByteMask needed = kEveryByte) {
    Place place = locate(global.region_at(address), address, size, needed);
    place.sharing = Sharing::kGlobal;
    ++counts.global_accesses;
    return place;
  }
  Place locate_shared(Region& region, Bits address, std::size_t size, ByteMask needed = kEveryByte) {
    Place place = locate(region, address, size, needed);
    if (region.last_user != blocks_begun) begin_sharing(region);
    place.sharing = Sharing::kBlock;
    place.history = &region.history[address + place.lead - region.start];
    ++counts.shared_accesses;
    return place;
  }
  void begin_sharing(Region& region) const;
  Place locate_in_part(const std::string& name, const Place& object, Bits offset, std::size_t size,
                       ByteMask needed);

  // Unless this holds, a load must go through a window.
  bool reads_whole(const Place& place, std::size_t size) const { return place.size == size && !is_retrial; }
  Window window_on(const Place& place, std::size_t size, Access access, ByteMask used = kEveryByte) const;

  void note_read(const Place& place, Access access, ByteMask used = kEveryByte);
  void note_write(const Place& place, Access access, bool has_changed, ByteMask written = kEveryByte);
};

}  // namespace assay::sim
