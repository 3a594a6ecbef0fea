#include "sim/core/machine.h"

namespace assay::sim {

std::string Machine::describe(const Strand& strand, std::string_view what) const {
  return fmt::format("{}: {}: {} ({} {} of block {})", wording.site(strand.site()), strand.opcode(), what,
                     wording.strand, strand.id, block);
}

void Machine::print(std::string_view text) {
  constexpr std::size_t kMostMebibytes = 16;
  if (printed.append(text).size() > kMostMebibytes << 20)
    throw Unsupported{fmt::format("printing more than {} MiB", kMostMebibytes)};
}

void Machine::note_decision(const char* role) {
  if (doubts.decision.empty())
    doubts.decision =
        describe(*running, fmt::format("{} is poison: it depends on a value that was never written", role));
}

// No fixed pattern is likely to equal the 12345 of `if (unwritten == 12345)`.
void Machine::note_comparison(Value left, Value right, int width) {
  constexpr std::size_t kMostComparands = 8;
  if ((left.poison != 0) == (right.poison != 0) || doubts.comparands.size() == kMostComparands) return;
  const Bits pattern =
      ((left.poison == 0 ? left : right).bits & low_bits(width)) * (~Bits{0} / low_bits(width));
  if (pattern != 0 && std::ranges::count(doubts.comparands, pattern) == 0)
    doubts.comparands.push_back(pattern);
}

Place Machine::locate_in_part(const std::string& name, const Place& object, Bits offset, std::size_t size,
                              ByteMask needed) {
  const auto complaint = [&] {
    return fmt::format("out of bounds: {} bytes at offset {} of {}, which has {}", size,
                       static_cast<std::int64_t>(offset), name, object.size);
  };
  const Bits lead = -offset < size ? -offset : 0;
  const Bits first = offset + lead;
  const Bits within = first < object.size ? std::min(size - lead, object.size - first) : 0;
  if (within == 0 || (needed & low_bits(size) & ~(low_bits(within) << lead)) != 0) throw Fault{complaint()};
  if (doubts.stray_read.empty()) doubts.stray_read = describe(*running, complaint());
  return {.bits = object.bits + first,
          .poison = object.poison + first,
          .size = within,
          .lead = static_cast<std::uint8_t>(lead)};
}

void Machine::begin_sharing(Region& region) const {
  region.last_user = blocks_begun;
  region.bytes.forget(0, region.bytes.size(), unwritten);
  RaceDetector::extend(region.history, region.bytes.size());
}

// In a retrial the bytes that are not the access's own are sound, so that they do not pass for padding
// if they reach the results.
Window Machine::window_on(const Place& place, std::size_t size, Access access, ByteMask used) const {
  Window window{};
  for (std::size_t byte = 0; byte < size; ++byte) {
    const std::size_t own = byte - place.lead;
    const bool is_used = (used >> byte & 1) != 0;
    const bool is_foreign = own >= place.size || (is_retrial && place.history != nullptr &&
                                                  races.is_doubted(access, place.history[own]));
    const bool is_read = is_used && !is_foreign;
    window.bits[byte] = is_read ? place.bits[own] : unwritten.byte_at(byte);
    window.poison[byte] = is_read ? place.poison[own] : is_used && is_retrial ? 0 : 0xFF;
  }
  return window;
}

void Machine::note_read(const Place& place, Access access, ByteMask used) {
  if (place.history != nullptr) races.read({place.history, place.size}, access, used >> place.lead);
  if (access.is_strong) races.observe(access, {place.bits, place.size});
}

void Machine::note_write(const Place& place, Access access, bool has_changed, ByteMask written) {
  if (place.history != nullptr)
    races.write({place.history, place.size}, access, has_changed, written >> place.lead);
  if (access.is_strong) races.publish(access, {place.bits, place.size});
  if (place.sharing == Sharing::kGlobal &&
      std::any_of(place.poison, place.poison + place.size, [](std::uint8_t byte) { return byte != 0; })) {
    last_poison_store = access.site;
    doubts.has_stored_poison = true;
  }
}

}  // namespace assay::sim
