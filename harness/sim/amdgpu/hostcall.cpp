#include "sim/amdgpu/hostcall.h"

#include "sim/amdgpu/program.h"
#include "sim/core/print.h"

namespace assay::sim::amdgpu {
namespace {

// Offsets in the buffer. The device libraries fix its first six words, and those lead to the rest.
constexpr Bits kHeadersField = 0, kPayloadsField = 8, kDoorbellField = 16, kFreeStack = 24, kReadyStack = 32,
               kIndexMask = 40;
constexpr Bits kDoorbell = 64, kHeaders = 128, kPayloads = 1024;

// One for each wave of the largest group. A stack's entry is an index, above which is a tag that is never 0.
constexpr Bits kPackets = 32;
constexpr Bits kHeaderBytes = 24, kActiveLanes = 8, kService = 16, kControl = 20;
constexpr Bits kLaneBytes = 64, kPayloadBytes = 64 * kLaneBytes;

constexpr Bits kPrintService = 2;

// Words, of which a string takes as many as it needs with its terminator.
class MessageArguments final : public PrintArguments {
 public:
  explicit MessageArguments(std::string_view message) : rest_(message) {}

  Bits next_number(std::size_t /*bytes*/) override {
    Bits word = 0;
    skip(rest_.copy(reinterpret_cast<char*>(&word), sizeof word));
    return word;
  }
  std::string next_text() override {
    std::string text(rest_.substr(0, rest_.find('\0')));
    skip((text.size() / 8 * 8) + 8);
    return text;
  }

 private:
  void skip(std::size_t bytes) { rest_.remove_prefix(std::min(bytes, rest_.size())); }

  std::string_view rest_;
};

}  // namespace

void Hostcall::reset() { *this = {}; }

Bits Hostcall::get(Machine& machine, Bits offset, std::size_t bytes) {
  return machine.decide(buffer_.bytes.at(offset, bytes).get(0, bytes), "what is printed");
}

void Hostcall::put(Bits offset, Bits value, std::size_t bytes) {
  buffer_.bytes.at(offset, bytes).put(0, bytes, {value});
}

void Hostcall::lay_out() {
  buffer_.bytes.resize(kPayloads + (kPackets * kPayloadBytes), 0);
  put(kHeadersField, kAddress + kHeaders);
  put(kPayloadsField, kAddress + kPayloads);
  put(kDoorbellField, kAddress + kDoorbell);
  put(kIndexMask, kPackets - 1);
  put(kFreeStack, kPackets);
  for (Bits packet = 0; packet + 1 < kPackets; ++packet)
    put(kHeaders + (packet * kHeaderBytes), kPackets + packet + 1);
}

// A lane's first slot has flags for the first and the last part, the count of further slots, and the number
// that the host gave the message. The answer is that slot for the next part, or at last printf's result.
Bits Hostcall::take_part_of_message(Machine& machine, Bits slots) {
  const Bits descriptor = get(machine, slots);
  const bool is_first = field(descriptor, 0, 1) != 0;
  const Bits number = is_first ? ++messages_begun_ : descriptor >> 8;
  if (!is_first && !messages_.contains(number)) throw Fault{"a printf goes on that has not begun"};
  for (Bits slot = 1; slot <= field(descriptor, 5, 3); ++slot) {
    const Bits word = get(machine, slots + (8 * slot));
    messages_[number].append(reinterpret_cast<const char*>(&word), sizeof word);
  }
  const std::string& message = messages_[number];
  if (field(descriptor, 1, 1) == 0) return number << 8;

  MessageArguments arguments(message);
  const bool is_to_standard_error = field(arguments.next_number(8), 0, 1) != 0;
  const std::string text = format_print(arguments.next_text(), arguments);
  messages_.erase(number);
  if (is_to_standard_error) {
    complaint_ = trim(text);
  } else {
    machine.print(text);
  }
  return text.size();
}

void Hostcall::answer(Machine& machine, Bits packet) {
  const Bits header = kHeaders + (packet * kHeaderBytes);
  if (get(machine, header + kService, 4) != kPrintService)
    throw Unsupported{"a service of the runtime other than printf, such as the heap"};
  for (int lane = 0; lane < 64; ++lane) {
    const Bits slots = kPayloads + (packet * kPayloadBytes) + (lane * kLaneBytes);
    if (field(get(machine, header + kActiveLanes), lane, 1) != 0)
      put(slots, take_part_of_message(machine, slots));
  }
  put(header + kControl, 0, 4);
}

// Since it is emptied before every access, the stack of ready packets never holds two.
Place Hostcall::locate(Machine& machine, Bits address, std::size_t size, ByteMask needed) {
  if (buffer_.bytes.size() == 0) lay_out();
  if (const Bits ready = get(machine, kReadyStack); ready != 0) {
    put(kReadyStack, 0);
    answer(machine, ready % kPackets);
  }
  return machine.locate(buffer_, address, size, needed);
}

}  // namespace assay::sim::amdgpu
