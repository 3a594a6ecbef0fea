#include "sim/amdgpu/wave.h"

#include <bit>
#include <utility>

#include "sim/amdgpu/decoder.h"

namespace assay::sim::amdgpu {
namespace {

[[noreturn, gnu::noinline]] void fail_as_undeclared(char file, int count, int declared) {
  throw Fault{fmt::format("{}{} is beyond the {} such registers that the kernel declares", file, count - 1,
                          declared)};
}

}  // namespace

Code::Code(const Program& program, int lanes)
    : processor_(program.processor),
      lanes_(lanes),
      lines_(lines_in(program.listing)),
      decoded_(lines_.size()) {}

std::size_t Code::index_at(Bits address) const {
  const auto found = std::ranges::lower_bound(lines_, address, {}, &Line::address);
  if (found == lines_.end() || found->address != address)
    throw Fault{fmt::format("no instruction begins at {:#x}", address)};
  return found - lines_.begin();
}

const Instruction& Code::decode(std::size_t index) {
  return *(decoded_[index] = std::make_unique<Instruction>(decode_line(lines_[index], processor_, lanes_)));
}

std::string_view Wave::opcode() const {
  const std::string_view text = dispatch->code.line(current).text;
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

inline void Wave::check_registers(const Instruction::RegisterCounts& used) const {
  if (used.scalar > dispatch->declared.scalar)
    fail_as_undeclared('s', used.scalar, dispatch->declared.scalar);
  if (used.vector > dispatch->declared.vector)
    fail_as_undeclared('v', used.vector, dispatch->declared.vector);
  if (used.accumulator > dispatch->declared.accumulator)
    fail_as_undeclared('a', used.accumulator, dispatch->declared.accumulator);
}

std::uint64_t Wave::run(std::uint64_t most_steps) {
  Code& code = dispatch->code;
  std::uint64_t steps = 0;
  for (; steps < most_steps && is_running(); ++steps) {
    if (next == code.size()) throw Fault{"the code ends here"};
    const Instruction& instruction = code[current = next++];
    check_registers(instruction.registers);
    if (!scoreboard.is_idle()) {
      for (const Scoreboard::Span span : instruction.reads) scoreboard.check(span, "read");
      for (const Scoreboard::Span span : instruction.writes) scoreboard.check(span, "written");
    }
    // The scheduler counts each step once.
    if (instruction.is_vector && active != 0) machine().counts.instructions += active_lanes - 1;
    instruction.execute(*this);
  }
  return steps;
}

void Wave::forget_all() {
  const Contents contents = machine().unwritten;
  const auto word_at = [&](Bits place) {
    return static_cast<std::uint32_t>(contents.at(place << 8 | id).bits);
  };
  scalar_poison.fill(~0U);
  for (std::size_t index = 0; index < scalar_bits.size(); ++index) scalar_bits[index] = word_at(index);
  scalar_bits[kScc] &= 1;
  scalar_poison[kScc] = 1;
  const Instruction::RegisterCounts& declared = dispatch->declared;
  vectors.resize(declared.accumulator > 0 ? kFirstAccumulator + declared.accumulator : declared.vector);
  for (std::size_t index = 0; index < vectors.size(); ++index) {
    if (std::cmp_greater_equal(index, declared.vector) && index < kFirstAccumulator) continue;
    vectors[index].poison.fill(~0U);
    vectors[index].bits.fill(word_at(0));
    for (int lane = 0; contents.differs_by_place && lane < kMostLanes; ++lane)
      vectors[index].bits[lane] = word_at(((index + kScalarRegisters) * kMostLanes) + lane);
  }
  forget_scratch();
  scoreboard.clear();
  indexes_registers = has_signalled = false;
}

void Wave::forget_scratch() {
  const std::size_t own = dispatch->scratch_bytes;
  const bool is_like_the_last =
      scratch.size() == own * lanes() && scratch_for_each_lane_ == own && !machine().is_retrial;
  scratch.resize(own * lanes(), 0xFF);
  for (int lane = 0; lane < lanes(); ++lane)
    scratch.forget(lane * own, is_like_the_last ? std::min(scratch_reach, own) : own, machine().unwritten);
  scratch_for_each_lane_ = own;
  scratch_reach = machine().is_retrial ? own : 0;
}

void Wave::take_execution_mask() {
  const int words = lanes() / 32;
  active = machine().decide(scalar(kExec, words), "the execution mask");
  active_lanes = std::popcount(active);
  for (int word = 0; word < words; ++word) scalar_poison[kExec + word] = 0;
}

void Wave::read(const Operand& operand, Lanes& values, LaneMask lanes) const {
  if (operand.kind != Operand::kVector)
    return for_lanes_at_once(lanes, [&, value = read(operand)](int lane) { values.set(lane, value); });
  const VectorRegister& low = vectors[operand.index];
  if (operand.words == 2) {
    const VectorRegister& high = vectors[operand.index + 1];
    for_lanes_at_once(lanes, [&](int lane) {
      values.set(lane, {low.bits[lane] | Bits{high.bits[lane]} << 32,
                        low.poison[lane] | Bits{high.poison[lane]} << 32});
    });
  } else {
    for_lanes_at_once(lanes, [&](int lane) { values.set(lane, {low.bits[lane], low.poison[lane]}); });
  }
  if (operand.is_plain()) return;
  for_lanes_at_once(lanes,
                    [&, refine = operand.refinement()](int lane) { values.set(lane, refine(values[lane])); });
}

void Wave::write(const Operand& operand, const Lanes& values, LaneMask lanes) {
  for (int word = 0; word < operand.words; ++word) {
    VectorRegister& to = vectors[operand.index + word];
    if (operand.is_whole()) {
      for_lanes_at_once(lanes, [&, shift = 32 * word](int lane) {
        to.bits[lane] = values.bits[lane] >> shift;
        to.poison[lane] = values.poison[lane] >> shift;
      });
      continue;
    }
    for_each_lane(lanes, [&](int lane) {
      to.bits[lane] = operand.merged(to.bits[lane], values.bits[lane]);
      to.poison[lane] = operand.merged(to.poison[lane], values.poison[lane]);
    });
  }
}

Operand Wave::displaced(Operand operand, Bits offset) const {
  if (operand.kind == Operand::kConstant) return operand;
  const int end = static_cast<int>(std::min<Bits>(operand.index + operand.words + offset, kVectorRegisters));
  check_registers(operand.kind == Operand::kScalar ? Instruction::RegisterCounts{.scalar = end}
                                                   : Instruction::RegisterCounts{.vector = end});
  operand.index += offset;
  scoreboard.check(Scoreboard::Span::of(operand), "used");
  return operand;
}

Bits Wave::program_counter() const {
  const Line& line = dispatch->code.line(current);
  return dispatch->image + line.address + line.bytes;
}

}  // namespace assay::sim::amdgpu
