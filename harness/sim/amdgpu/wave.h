#pragma once

#include <functional>
#include <memory>

#include "model/launch.h"
#include "sim/amdgpu/hostcall.h"
#include "sim/amdgpu/operation.h"
#include "sim/amdgpu/program.h"
#include "sim/amdgpu/scoreboard.h"
#include "sim/core/machine.h"

namespace assay::sim::amdgpu {

struct Wave;

struct Instruction {
  // One more than the highest that it names.
  struct RegisterCounts {
    int scalar = 0, vector = 0, accumulator = 0;
  };

  Line line;
  std::function<void(Wave&)> execute;
  std::vector<Scoreboard::Span> reads, writes;  // Without what it loads.
  RegisterCounts registers;
  bool is_vector = false;
};

// A program's instructions for one size of wave. Each is decoded when it is first reached, so that one
// which is not supported matters only if it is executed.
class Code {
 public:
  Code(const Program& program, int lanes);

  // Throws Fault if no instruction begins there.
  std::size_t index_at(Bits address) const;
  const Line& line(std::size_t index) const { return lines_[index]; }
  // Throws Unsupported.
  const Instruction& operator[](std::size_t index) {
    return decoded_[index] ? *decoded_[index] : decode(index);
  }
  std::size_t size() const { return lines_.size(); }

 private:
  const Instruction& decode(std::size_t index);

  Processor processor_;
  int lanes_;
  std::vector<Line> lines_;
  std::vector<std::unique_ptr<Instruction>> decoded_;
};

struct Options {
  Approximation approximation = Approximation::kNearest;
  bool finds_races = true;
};

// What all waves of a launch see.
struct Dispatch {
  const Program& program;
  const Kernel& kernel;
  const Launch& launch;
  const Options& options;
  Machine& machine;
  Code& code;
  Region& lds;
  Hostcall& hostcall;
  Bits image = 0, arguments = 0, packet = 0, queue = 0;  // Their addresses.
  int lanes = kMostLanes;
  Instruction::RegisterCounts declared;
  std::size_t scratch_bytes = 0;  // For each lane.
};

struct Wave final : Strand {
  struct VectorRegister {
    std::array<std::uint32_t, kMostLanes> bits, poison;
  };

  const Dispatch* dispatch = nullptr;
  std::size_t current = 0, next = 0;  // Indices into the code.
  std::array<std::uint32_t, kScalarRegisters> scalar_bits{}, scalar_poison{};
  std::vector<VectorRegister> vectors;
  LaneMask active = 0;  // EXEC, as far as the wave has lanes.
  int active_lanes = 0;
  Mode mode;
  bool indexes_registers = false;  // Between s_set_gpr_idx_on and s_set_gpr_idx_off.
  bool has_signalled = false;      // At a split barrier.
  Scoreboard scoreboard;
  Bytes scratch;  // One lane's after another's.
  // No lane has touched its own beyond this. Most of a stack is never reached, and need not be forgotten
  // again.
  std::size_t scratch_reach = 0;

  std::uint64_t run(std::uint64_t most_steps) override;
  Site site() const override { return dispatch->code.line(current).address; }
  std::string_view opcode() const override;

  Machine& machine() const { return dispatch->machine; }
  int lanes() const { return dispatch->lanes; }
  Access access() const { return {site(), id}; }
  Sources sources_for(const Operation& operation) const {
    Sources in{.result = operation.result,
               .immediate = operation.immediate,
               .mode = mode,
               .approximation = dispatch->options.approximation};
    for (std::size_t index = 0; index < in.types.size(); ++index)
      in.types[index] = operation.sources[index < operation.sources.size() ? index : 0];
    return in;
  }

  // Every register and its scratch hold what was never written.
  void forget_all();

  // Of a scalar register or a constant.
  [[gnu::always_inline]] Value read(const Operand& operand) const {
    const Value raw =
        operand.kind == Operand::kScalar ? scalar(operand.index, operand.words) : Value{operand.constant};
    if (!operand.is_plain()) return operand.refinement()(raw);
    return {raw.bits & low_bits(operand.width), raw.poison};  // A constant has 64 bits, whatever its type.
  }
  void write(const Operand& operand, Value value) {
    if (operand.kind != Operand::kScalar) return;
    const Bits mask = low_bits(operand.width);
    set_scalar(operand.index, {value.bits & mask, value.poison & mask}, operand.words);
  }
  Value scalar(int index, int words = 1) const {
    if (words == 1) return {scalar_bits[index], scalar_poison[index]};
    return {scalar_bits[index] | Bits{scalar_bits[index + 1]} << 32,
            scalar_poison[index] | Bits{scalar_poison[index + 1]} << 32};
  }
  void set_scalar(int index, Value value, int words = 1) {
    for (int word = 0; word < words; ++word) {
      scalar_bits[index + word] = value.bits >> (32 * word);
      scalar_poison[index + word] = value.poison >> (32 * word);
    }
    if (index == kExec || index == kExec + 1) take_execution_mask();
  }
  Bits decide(const Operand& operand, const char* role) const {
    return machine().decide(read(operand), role);
  }

  void read(const Operand& operand, Lanes& values) const { read(operand, values, low_bits(lanes())); }
  void read(const Operand& operand, Lanes& values, LaneMask lanes) const;
  void write(const Operand& operand, const Lanes& values, LaneMask lanes);

  // The operand `offset` registers further on, as M0 indexes them. Throws Fault if that is not declared.
  Operand displaced(Operand operand, Bits offset) const;

  // Of the next instruction.
  Bits program_counter() const;
  void jump(Bits address) { next = dispatch->code.index_at(address - dispatch->image); }

 private:
  void forget_scratch();
  void take_execution_mask();
  void check_registers(const Instruction::RegisterCounts& used) const;

  std::size_t scratch_for_each_lane_ = 0;  // When it was last forgotten.
};

}  // namespace assay::sim::amdgpu
