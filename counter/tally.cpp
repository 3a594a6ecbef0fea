#include "tally.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <cerrno>

#include "system.h"

namespace assay::counter {
namespace {

constexpr std::size_t kFrameSlots = 1 << 22;
constexpr std::size_t kMostFrames = kFrameSlots / 2;

// They are in the counter's own image, where translated code reaches them. Only what is used is paid for.
std::array<Block, 1 << 22> blocks;
std::array<Image, 256> images;
std::array<Frame, kMostFrames> frames;
alignas(kPage) std::array<std::uint32_t, kFrameSlots> frame_slots;
Header header;
Thread* threads = nullptr;
Text record_path;

// When the tree is full, the caller is charged.
std::uint32_t frame_of(std::uint32_t caller, std::uint32_t address) {
  constexpr std::uint64_t kGoldenRatio = 0x9e37'79b9'7f4a'7c15;
  std::size_t slot = (((std::uint64_t{caller} << 32) | address) * kGoldenRatio) >> 42;
  for (; frame_slots[slot] != 0; slot = (slot + 1) % kFrameSlots) {
    const Frame& frame = frames[frame_slots[slot]];
    if (frame.caller == caller && frame.address == address) return frame_slots[slot];
  }
  if (header.frames == kMostFrames) return caller;
  frames[header.frames] = {caller, address, 0};
  return frame_slots[slot] = header.frames++;
}

void write_whole(std::int64_t file, const void* data, std::size_t bytes) {
  // What is cut short, as on a full disk, the harness reports.
  for (Address cursor = address_of(data); bytes > 0;) {
    const std::int64_t written = kernel(SYS_write, file, cursor, bytes);
    if (written <= 0) return;
    cursor += written;
    bytes -= written;
  }
}

}  // namespace

Thread& add_thread() {
  constexpr Address kOwnStack = 1 << 20;  // A signal's handler may run on it.
  constexpr Address kCalls = 64 << 20;
  const Address top = reserve(0, kOwnStack + kCalls) + kOwnStack;
  auto* thread = at<Thread>(top);
  auto* outermost = at<Call>(top + kPage);
  outermost->stack_pointer = ~Address{0};
  *thread = {.budget = kInstructionsPerSample,
             .innermost = outermost,
             .own_stack = at<Registers>(top - 8),
             .self = thread,
             .outermost = outermost,
             .granted = kInstructionsPerSample,
             .next = threads};
  return *(threads = thread);
}

bool has_had_threads() { return threads->next != nullptr; }

Block& add_block(Address start, std::size_t instructions) {
  if (header.blocks == blocks.size()) give_up("the program executes more code than it has room for");
  return blocks[header.blocks++] = {0, static_cast<std::uint32_t>(start),
                                    static_cast<std::uint32_t>(instructions)};
}

void add_image(Address start, Address end, std::string_view path) {
  if (header.images == images.size()) return;  // Its code is counted, but has no names.
  Image& image = images[header.images++];
  image.start = start;
  image.end = end;
  for (std::size_t index = 0; index < path.size(); ++index) image.path[index] = path[index];
}

void take_sample(Thread& thread, Address stack_pointer) {
  const std::int64_t samples = (kInstructionsPerSample - 1 - thread.budget) / kInstructionsPerSample;
  thread.budget += samples * kInstructionsPerSample;
  thread.granted += samples * kInstructionsPerSample;
  std::uint32_t frame = 0;
  for (const Call* call = thread.outermost + 1; call <= thread.innermost; ++call) {
    // The byte before, since a call that never returns may be the last of its function.
    if (call->stack_pointer >= stack_pointer) frame = frame_of(frame, call->return_address - 1);
  }
  frames[frame_of(frame, thread.target)].samples += samples;
}

void begin_record(const char* folder, Thread& thread) {
  threads = &thread;
  thread.next = nullptr;
  thread.budget = thread.granted = kInstructionsPerSample;
  for (std::size_t index = 0; index < header.blocks; ++index) blocks[index].executions = 0;
  kernel(SYS_madvise, frame_slots.data(), sizeof frame_slots, MADV_DONTNEED);
  header.frames = 1;
  frames[0] = {};
  std::int64_t file = -EEXIST;
  for (std::uint64_t attempt = 0; file == -EEXIST; ++attempt) {
    (record_path = {}) << folder << "/" << kernel(SYS_getpid) << "-" << attempt;
    file = kernel(SYS_open, record_path.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0600);
  }
  if (file < 0) give_up("it cannot create ", record_path.view());
  kernel(SYS_close, file);
}

void write_record(std::uint64_t peak_heap) {
  header.instructions = 0;
  for (const Thread* thread = threads; thread != nullptr; thread = thread->next)
    header.instructions += thread->granted - thread->budget;
  header.peak_heap = peak_heap;
  const std::int64_t file = kernel(SYS_open, record_path.c_str(), O_WRONLY | O_TRUNC);
  write_whole(file, &header, sizeof header);
  write_whole(file, images.data(), header.images * sizeof(Image));
  write_whole(file, blocks.data(), header.blocks * sizeof(Block));
  write_whole(file, frames.data(), header.frames * sizeof(Frame));
  kernel(SYS_close, file);
}

}  // namespace assay::counter
