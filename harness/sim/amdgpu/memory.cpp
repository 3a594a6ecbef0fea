#include "sim/amdgpu/memory.h"

namespace assay::sim::amdgpu {

Place locate_global(const Dispatch& dispatch, Bits address, std::size_t size, ByteMask needed, bool writes) {
  const auto is_in = [&](Bits start) { return (address ^ start) >> GlobalMemory::kSlotShift == 0; };
  if (address >= Hostcall::kAddress) [[unlikely]] {
    if (is_in(Hostcall::kAddress)) return dispatch.hostcall.locate(dispatch.machine, address, size, needed);
    if (is_in(kRuntimeServices))
      throw Unsupported{"a service of the runtime, such as the heap or buffered printf"};
  }
  const Place place = dispatch.machine.locate_global(address, size, needed);
  if (writes && (is_in(dispatch.arguments) || is_in(dispatch.packet) || is_in(dispatch.queue) ||
                 (is_in(dispatch.image) && address - dispatch.image < dispatch.program.first_writable)))
    throw Fault{fmt::format("{} is read-only there", dispatch.machine.global.region_at(address).name)};
  return place;
}

BufferResource BufferResource::of(const Wave& wave, int first_register) {
  const Bits low = wave.machine().decide(wave.scalar(first_register, 2), "the buffer's resource");
  const Bits high = wave.machine().decide(wave.scalar(first_register + 2, 2), "the buffer's resource");
  const int swizzle_bits = wave.dispatch->program.processor.generation >= 11 ? 2 : 1;
  return {field(low, 0, 48), field(low, 48, 14), field(high, 0, 32), static_cast<std::uint32_t>(high >> 32),
          low >> (64 - swizzle_bits) != 0};
}

Locator::Locator(Wave& wave, const Addressing& addressing, bool writes)
    : wave_(wave), addressing_(addressing), writes_(writes) {
  if (wave.active == 0) return;
  wave.read(addressing.vector, vector_, wave.active);
  scalar_ = wave.decide(addressing.scalar, "the address");
  if (addressing.kind == Addressing::kScratch) check_flat_scratch();
  if (addressing.kind == Addressing::kBuffer) open_buffer();
}

void Locator::check_flat_scratch() const {
  if (wave_.dispatch->program.processor.sets_up_scratch) return;
  const Value base = wave_.scalar(kFlatScratch, 2);
  if (base.poison != 0 || base.bits != kScratchBase + scratch_offset_of(wave_))
    throw Fault{"out of bounds: flat_scratch does not point to this wave's scratch"};
}

// The one swizzled buffer that is known is scratch, in which the lanes' words take turns. There the base
// and the scalar offset count bytes of the whole wave, and so become an offset in each lane's own.
void Locator::open_buffer() {
  buffer_ = BufferResource::of(wave_, addressing_.resource);
  const bool adds_lane = field(buffer_.last_word, BufferResource::kAddsLaneBit, 1) != 0;
  if (!buffer_.is_swizzled && !adds_lane) return;
  if (!adds_lane || !buffer_.is_swizzled || addressing_.has_index || (buffer_.base ^ kScratchBase) >> 40 != 0)
    throw Unsupported{"a swizzled buffer other than scratch"};
  const Bits of_wave = buffer_.base + scalar_ - kScratchBase - scratch_offset_of(wave_);
  if (of_wave % (Bits{4} * wave_.lanes()) != 0 || of_wave > UINT32_MAX)
    throw Fault{fmt::format("out of bounds: offset {} is not that of a word in this wave's scratch",
                            static_cast<std::int64_t>(of_wave))};
  scalar_ = of_wave / wave_.lanes();
}

Place Locator::in_lds(Bits offset, std::size_t size, ByteMask needed) {
  has_reached_lds = true;
  address_ = offset & UINT32_MAX;
  Place place = wave_.machine().locate_shared(wave_.dispatch->lds, sign_extend(offset, 32), size, needed);
  if (!wave_.dispatch->options.finds_races) place.history = nullptr;
  return place;
}

Place Locator::in_scratch(int lane, Bits offset, std::size_t size, ByteMask needed) {
  static const std::string name = "a lane's scratch";
  const std::size_t own = wave_.dispatch->scratch_bytes;
  has_reached_memory = true;
  address_ = offset & UINT32_MAX;
  wave_.scratch_reach = std::max<std::size_t>(wave_.scratch_reach, address_ + size);
  return wave_.machine().locate(name, wave_.scratch.at(lane * own, own), sign_extend(offset, 32), size,
                                needed);
}

Place Locator::in_buffer(int lane, Bits more, std::size_t size, ByteMask needed) {
  const Bits words = vector_.bits[lane];
  const Bits index = addressing_.has_index ? words & UINT32_MAX : 0;
  const Bits given = !addressing_.has_offset ? 0 : addressing_.has_index ? words >> 32 : words;
  const Bits offset = given + addressing_.offset + more;
  if (buffer_.is_swizzled) return in_scratch(lane, scalar_ + offset, size, needed);

  // From gfx10 on the resource chooses the check. Before, the instruction does.
  enum Check : std::uint8_t { kIndexAndOffset, kIndex, kNotEmpty, kBytes };
  const Bits check = wave_.dispatch->program.processor.generation >= 10 ? field(buffer_.last_word, 28, 2)
                     : addressing_.has_index && buffer_.stride != 0     ? Bits{kIndex}
                                                                        : Bits{kBytes};
  const Bits end = (index * buffer_.stride) + (offset & UINT32_MAX) + size;
  const bool is_outside = check == kBytes      ? end > buffer_.records
                          : check == kNotEmpty ? buffer_.records == 0
                                               : index >= buffer_.records ||
                                                     (check == kIndexAndOffset && offset >= buffer_.stride);
  // The guides and LLVM's manual disagree on whether the scalar offset counts.
  if (check == kBytes && !is_outside && end + scalar_ > buffer_.records)
    throw Unsupported{"a buffer access that only its scalar offset takes out of range"};
  has_reached_memory = true;
  if (is_outside) return {};
  address_ = buffer_.base + scalar_ + end - size;
  return locate_global(*wave_.dispatch, address_, size, needed, writes_);
}

Place Locator::place(int lane, Bits more, std::size_t size, ByteMask needed) {
  const Bits base = wave_.machine().decide(vector_[lane], "the address");
  if (addressing_.kind == Addressing::kBuffer) return in_buffer(lane, more, size, needed);
  const Bits address = base + scalar_ + addressing_.offset + more;
  if (addressing_.kind == Addressing::kLds) return in_lds(address, size, needed);
  if (addressing_.kind == Addressing::kScratch) return in_scratch(lane, address, size, needed);
  // The aperture goes by the register alone, without the instruction's offset.
  if (addressing_.kind == Addressing::kFlat && base >> 32 == kSharedAperture >> 32)
    return in_lds(address, size, needed);
  if (addressing_.kind == Addressing::kFlat && base >> 32 == kPrivateAperture >> 32) {
    check_flat_scratch();
    return in_scratch(lane, address, size, needed);
  }
  has_reached_memory = true;
  return locate_global(*wave_.dispatch, address_ = address, size, needed, writes_);
}

bool Locator::find_in_scratch(Bits more, std::size_t size, std::array<std::uint32_t, kMostLanes>& offsets) {
  const bool is_flat = addressing_.kind == Addressing::kFlat;
  const std::size_t own = wave_.dispatch->scratch_bytes;
  const bool may_be_scratch = is_flat || addressing_.kind == Addressing::kScratch || buffer_.is_swizzled;
  if (!may_be_scratch || size > own || wave_.active == 0) return false;
  const Bits aperture = is_flat ? kPrivateAperture : 0;
  const Bits common = scalar_ + addressing_.offset + more;
  const auto last = static_cast<std::uint32_t>(own - size);
  std::uint32_t elsewhere = 0;
  std::uint32_t all_offsets = 0;
  for_lanes_at_once(wave_.active, [&, own = static_cast<std::uint32_t>(own)](int lane) {
    const auto offset = static_cast<std::uint32_t>(vector_.bits[lane] + common);
    const Bits doubt = (vector_.bits[lane] ^ aperture) >> 32 | vector_.poison[lane];
    elsewhere |= static_cast<std::uint32_t>(doubt | doubt >> 32) | std::uint32_t{offset > last};
    offsets[lane] = (lane * own) + offset;
    all_offsets |= offset;
  });
  if (elsewhere != 0) return false;
  if (is_flat) check_flat_scratch();
  wave_.scratch_reach = std::max(wave_.scratch_reach, all_offsets + size);
  return has_reached_memory = true;
}

}  // namespace assay::sim::amdgpu
