#pragma once

#include "sim/core/machine.h"
#include "sim/core/strand.h"
#include "sim/ptx/module.h"

namespace assay::sim::ptx {

class StateSpaces;

inline constexpr std::uint32_t kWarpSize = 32;

// What all threads of a launch see.
struct Surroundings {
  const Module& module;
  const Launch& launch;
  Machine& machine;
  StateSpaces& spaces;
};

// Runs one block after another. The launch must fit the kernel. `threads` is kept between launches only for
// the memory of their stacks. Throws Fault or Unsupported.
void run_grid(const Function& kernel, const Surroundings& around, std::vector<Thread>& threads);

struct BarrierForm {
  enum Deed : std::uint8_t { kSync, kArrive, kCount, kAll, kAny } deed;
  bool is_aligned;
};

// A special register, such as %tid.x, by name.
std::optional<Operand> special_register(std::string_view name);

// A stack that keeps its memory, and does not clear what it hands out again.
template <typename T>
class Pile {
 public:
  std::size_t size() const { return size_; }
  T& operator[](std::size_t index) { return items_[index]; }
  const T& operator[](std::size_t index) const { return items_[index]; }
  T& back() { return items_[size_ - 1]; }
  const T& back() const { return items_[size_ - 1]; }

  // The first of so many more. The others may move.
  [[gnu::always_inline]] T* grow(std::size_t count) {
    size_ += count;
    if (size_ > items_.size()) [[unlikely]]
      items_.resize(size_);
    return items_.data() + size_ - count;
  }
  void shrink_to(std::size_t size) { size_ = size; }

 private:
  std::vector<T> items_;
  std::size_t size_ = 0;
};

struct Thread final : Strand {
  // No member mask is empty, so that stands for the lanes that come to the same instruction.
  static constexpr std::uint32_t kWhoeverComes = 0;

  struct Frame {
    const Function* function = nullptr;
    const Step* call = nullptr;
    std::uint32_t first_register = 0, first_byte = 0;
    std::uint32_t first_slot = 0;  // From kFirstLocalSlot.
  };

  const Instruction* current = nullptr;  // Not kept up by steps that can neither fail nor wait.
  const Step* next = nullptr;
  Value* registers = nullptr;             // Of the innermost frame.
  std::uint32_t members = kWhoeverComes;  // The lanes that it awaits.
  Value carry;
  const Surroundings* around = nullptr;
  Frame frame;  // The innermost.
  Pile<Frame> outer_frames;
  Pile<LocalSlot> slots;
  Pile<Value> register_stack;
  Bytes stack;
  std::size_t stack_in_use = 0;

  std::uint64_t run(std::uint64_t most_steps) override;
  Site site() const override { return current->access.site; }
  std::string_view opcode() const override { return current->text; }
  void leave_barrier(Value sum_of_votes, std::size_t voters) override;

  std::uint32_t lane() const { return id % kWarpSize; }
  Access access() const {
    Access own = current->access;
    own.strand = id;
    return own;
  }
  // For a result that the ISA leaves unspecified.
  Value unspecified() const { return around->machine.unwritten.at(Bits{site()} << 16 | id); }
  [[gnu::always_inline]] Bits decide(const Operand& operand, const char* role) const {
    return around->machine.decide(read(operand), role);
  }

  void start(const Function& kernel);
  // Its registers and variables begin as poison.
  void enter(const Function& function, const Step* call);
  void leave();
  // The local address of new bytes of poison, which last until they are freed or the function returns.
  Bits allocate(std::size_t size, std::size_t alignment);
  Bits first_free_slot() const { return kFirstLocalSlot + slots.size(); }
  void free_from(Bits slot);
  // Makes whole words of the stack as if they had never been written.
  [[gnu::always_inline]] void forget(std::size_t first_byte, std::size_t bytes) {
    if (around->machine.is_retrial) [[unlikely]]
      return stack.forget(first_byte, whole_words(bytes), around->machine.unwritten);
    const Place words = stack.at(first_byte, bytes);
    for (std::size_t at = 0; at < bytes; at += 8) words.put(at, 8, Contents{}.at(0));
  }

  [[gnu::always_inline]] Value read(const Operand& operand) const {
    if (operand.kind == Operand::kRegister) {
      const Value value = registers[operand.index];
      const Bits mask = operand.register_mask();
      return {(value.bits & mask) ^ Bits{operand.is_negated}, value.poison & mask};
    }
    return operand.kind == Operand::kConstant ? Value{operand.bits ^ Bits{operand.is_negated}}
                                              : read_rare(operand);
  }

  // All operands after the destination, and the union of their poison.
  [[gnu::always_inline]] std::pair<Sources, Bits> read_sources(const Instruction& instruction) const {
    Sources sources{};
    Bits poison = 0;
    for (std::size_t index = 1; index < instruction.operands.size(); ++index) {
      const Value source = read(instruction.operands[index]);
      sources[index - 1] = source.bits;
      poison |= source.poison;
    }
    return {sources, poison};
  }

  void write(const Operand& operand, Value value) {
    if (operand.kind == Operand::kRegister) registers[operand.index] = value;
  }

 private:
  Value read_rare(const Operand& operand) const;
  void grow_stack(std::size_t bytes);
};

}  // namespace assay::sim::ptx
