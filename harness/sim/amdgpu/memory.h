#pragma once

#include "sim/amdgpu/wave.h"

namespace assay::sim::amdgpu {

// Where a flat address reaches the LDS and a lane's scratch. Each spans 32 bits.
inline constexpr Bits kSharedAperture = Bits{1} << 48;
inline constexpr Bits kPrivateAperture = Bits{2} << 48;

// What a kernel is given in place of those of the runtime's services that are not simulated.
inline constexpr Bits kRuntimeServices = Bits{0x7E} << 40;

// Where the scratch of all waves begins, and a wave's offset in that. No wave's is zero, so that
// a prologue which fails to add it is found out.
inline constexpr Bits kScratchBase = (Bits{0x7F} << 40) + 0xFF000000;
inline Bits scratch_offset_of(const Wave& wave) { return Bits{wave.id + 1U} << 26; }

// The four words through which a buffer instruction reaches memory.
struct BufferResource {
  static constexpr int kAddsLaneBit = 23;  // Of the last word.

  Bits base = 0, stride = 0, records = 0;
  std::uint32_t last_word = 0;
  bool is_swizzled = false;

  // From the two halves that scalar registers hold.
  static BufferResource of(const Wave& wave, int first_register);
};

// How an instruction makes each lane's address.
struct Addressing {
  enum Kind : std::uint8_t { kFlat, kGlobal, kScratch, kLds, kBuffer };

  Kind kind = kFlat;
  Operand vector, scalar;  // Constant zeros where the instruction has none.
  std::int64_t offset = 0;
  int resource = 0;  // The first register of a buffer's, as are the next two.
  bool has_index = false, has_offset = false;
};

// Finds the bytes that each lane means in one execution of an instruction.
class Locator {
 public:
  Locator(Wave& wave, const Addressing& addressing, bool writes);

  // At `more` bytes beyond the lane's address. The place is empty if a buffer's range check drops the
  // access. Throws Fault if it is out of bounds.
  Place place(int lane, Bits more, std::size_t size, ByteMask needed);

  // The same for all active lanes at once, as offsets in the wave's scratch. It fails unless they are all
  // within that. Most accesses of unoptimised code are.
  bool find_in_scratch(Bits more, std::size_t size, std::array<std::uint32_t, kMostLanes>& offsets);

  // Of the lane's last place.
  Bits address() const { return address_; }

  // For the scoreboard: where any lane went.
  bool has_reached_lds = false, has_reached_memory = false;

 private:
  void open_buffer();
  Place in_buffer(int lane, Bits more, std::size_t size, ByteMask needed);
  Place in_lds(Bits offset, std::size_t size, ByteMask needed);
  Place in_scratch(int lane, Bits offset, std::size_t size, ByteMask needed);
  void check_flat_scratch() const;

  Wave& wave_;
  const Addressing& addressing_;
  bool writes_;
  Lanes vector_;
  Bits scalar_ = 0;
  BufferResource buffer_;
  Bits address_ = 0;
};

// Throws Fault, also for a write to what is read-only.
Place locate_global(const Dispatch& dispatch, Bits address, std::size_t size, ByteMask needed, bool writes);

// The bytes to load. They are in `window` if some lie outside the object, or are in doubt.
[[gnu::always_inline]] inline Place readable(Wave& wave, const Place& place, std::size_t size,
                                             Window& window) {
  Machine& machine = wave.machine();
  const bool is_whole = machine.reads_whole(place, size);
  if (!is_whole) window = machine.window_on(place, size, wave.access());
  if (place.history != nullptr) machine.note_read(place, wave.access());
  return is_whole ? place : window.place();
}

}  // namespace assay::sim::amdgpu
