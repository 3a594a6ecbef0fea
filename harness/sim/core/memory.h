#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "sim/core/races.h"
#include "sim/core/value.h"

namespace assay::sim {

// A copy of a size that the compiler knows is one instruction.
inline void copy_few(void* to, const void* from, std::size_t bytes) {
  if (bytes == 8) {
    std::memcpy(to, from, 8);
  } else if (bytes == 4) {
    std::memcpy(to, from, 4);
  } else if (bytes == 2) {
    std::memcpy(to, from, 2);
  } else if (bytes == 1) {
    std::memcpy(to, from, 1);
  } else {
    std::memcpy(to, from, bytes);
  }
}

// Who else may write some bytes: nobody, the rest of the block, or any block and the host.
enum class Sharing : std::uint8_t { kPrivate, kBlock, kGlobal };

// A set of the bytes of one access, with a bit for each.
using ByteMask = Bits;
inline constexpr ByteMask kEveryByte = ~ByteMask{0};

// Bytes that an instruction has been found to be entitled to.
struct Place {
  std::uint8_t* bits = nullptr;
  std::uint8_t* poison = nullptr;
  std::size_t size = 0;
  Sharing sharing = Sharing::kPrivate;
  std::uint8_t lead = 0;  // So many bytes of the access lie before its object, and so are not among these.
  RaceDetector::History* history = nullptr;  // In shared memory.

  [[gnu::always_inline]] Value get(std::size_t offset, std::size_t bytes) const {
    Value value;
    copy_few(&value.bits, bits + offset, bytes);
    copy_few(&value.poison, poison + offset, bytes);
    return value;
  }

  // Whether that changed anything in shared memory.
  [[gnu::always_inline]] bool put(std::size_t offset, std::size_t bytes, Value value) const {
    const Value old = history != nullptr ? get(offset, bytes) : value;
    copy_few(bits + offset, &value.bits, bytes);
    copy_few(poison + offset, &value.poison, bytes);
    return (((old.bits ^ value.bits) | (old.poison ^ value.poison)) & low_bits(8 * bytes)) != 0;
  }
};

// Each byte has its poison beside it.
struct Bytes {
  std::vector<std::uint8_t> bits, poison;

  std::size_t size() const { return bits.size(); }
  Place at(std::size_t offset, std::size_t size) {
    return {bits.data() + offset, poison.data() + offset, size};
  }
  void resize(std::size_t size, std::uint8_t new_poison) {
    bits.resize(size);
    poison.resize(size, new_poison);
  }
  // Makes them as if they had never been written.
  void forget(std::size_t offset, std::size_t size, Contents contents) {
    std::fill_n(poison.data() + offset, size, 0xFF);
    std::fill_n(bits.data() + offset, size, 0);
    if (contents.pattern == 0) return;
    for (std::size_t at = offset; at < offset + size; ++at) bits[at] = contents.byte_at(at);
  }
};

[[noreturn, gnu::noinline]] inline void fail_outside(const char* space, Bits address) {
  throw Fault{fmt::format("out of bounds: {:#x} is in nothing in the {} space", address, space)};
}

// What has bounds of its own: a buffer, a variable, the whole of a flat LDS, or a lane's scratch.
struct Region {
  std::string name;
  Bits start = 0;  // The address of its first byte.
  Bytes bytes;
  std::vector<RaceDetector::History> history;  // If it is shared.
  std::uint64_t last_user = 0;                 // Of all blocks so far, if it is shared.
  std::size_t constant_bytes = 0;              // So many at its start have no poison, and are read-only.
};

// Every buffer and variable has a slot of the address space to itself, far larger than it is, so
// that an address tells what it was derived from and a stray one lands in nothing.
class GlobalMemory {
 public:
  static constexpr int kSlotShift = 36;

  // Takes the first free slot, from 1, and gives an address that has this alignment and no more. Slots are
  // used again because the simulators give the addresses beyond the first few thousand other meanings.
  Bits add(std::string name, std::size_t alignment, Bytes bytes) {
    Bits slot = 1;
    while (slot < slots_.size() && slots_[slot].start != 0) ++slot;
    if (slot == slots_.size()) slots_.emplace_back();
    slots_[slot] = {std::move(name), (slot << kSlotShift) + alignment, std::move(bytes)};
    return slots_[slot].start;
  }
  void release(Bits address) { slots_[address >> kSlotShift] = {}; }
  Region* find(Bits address) {
    const Bits slot = address >> kSlotShift;
    return slot < slots_.size() && slots_[slot].start != 0 ? &slots_[slot] : nullptr;
  }
  // Throws Fault if there is none.
  Region& region_at(Bits address) {
    Region* region = find(address);
    if (region == nullptr) fail_outside("global", address);
    return *region;
  }
  std::span<Region> regions() { return slots_; }

 private:
  std::vector<Region> slots_{1};
};

}  // namespace assay::sim
