#include "sim/ptx/steps.h"

#include <set>
#include <utility>

namespace assay::sim::ptx {
namespace {

const Step* target_of(const Step& branch) {
  return &branch + static_cast<std::ptrdiff_t>(branch.constants[0]);
}

Allowance take_jump(Thread& thread, const Step& step, Allowance left) {
  return go_on(thread, target_of(step), left);
}

Allowance take_branch(Thread& thread, const Step& step, Allowance left) {
  const Value& guard = thread.registers[step.registers[0]];
  if ((guard.poison & 1) != 0) [[unlikely]]
    return take_in_full(thread, step, left);
  if ((guard.bits & 1) != step.constants[1]) return go_on(thread, target_of(step), left);
  return go_on(thread, &step + 1, left);
}

void shorten_branch(std::size_t index, Step& step) {
  const Operand& guard = step.instruction->guard;
  step.constants = {step.instruction->operands[0].index - index, Bits{guard.is_negated}};
  step.registers[0] = guard.index;
  if (guard.kind == Operand::kSink) step.take = take_jump;
  if (guard.kind == Operand::kRegister) step.take = take_branch;
}

std::vector<bool> labelled_places(const Function& function) {
  std::vector<bool> has_label(function.code.size());
  for (const Instruction& instruction : function.code) {
    for (const Operand& operand : instruction.operands) {
      if (operand.kind == Operand::kLabel) has_label[operand.index] = true;
    }
  }
  return has_label;
}

// To make poison of every register at every call would take longer than most calls do. It is enough for those
// that some instruction reads with no sure write since the last label.
std::vector<std::uint32_t> registers_read_early(const Function& function) {
  const std::vector<bool> has_label = labelled_places(function);
  // For each register, the last stretch between labels that wrote it, counted from 1.
  std::vector<std::size_t> written_in(function.registers);
  std::set<std::uint32_t> early;
  std::size_t stretch = 1;
  const auto read = [&](const Operand& operand) {
    if (operand.kind == Operand::kRegister && written_in[operand.index] != stretch)
      early.insert(operand.index);
  };
  for (const Operand& result : function.results) read(result);
  for (std::size_t index = 0; index < function.code.size(); ++index) {
    const Instruction& instruction = function.code[index];
    if (has_label[index]) ++stretch;
    read(instruction.guard);
    for (const bool writes : {false, true}) {
      std::uint32_t destinations = instruction.guard.kind == Operand::kSink ? instruction.destinations : 0;
      for (const Operand& operand : instruction.operands) {
        const bool is_destination = (std::exchange(destinations, destinations >> 1) & 1) != 0;
        if (!writes && !is_destination) read(operand);
        if (writes && is_destination && operand.kind == Operand::kRegister)
          written_in[operand.index] = stretch;
      }
    }
  }
  return {early.begin(), early.end()};
}

}  // namespace

Allowance take_in_full(Thread& thread, const Step& step, Allowance left) {
  const Instruction& instruction = *(thread.current = step.instruction);
  thread.next = &step + 1;
  if (instruction.guard.kind == Operand::kSink || thread.decide(instruction.guard, "the predicate") != 0)
    instruction.execute(thread, instruction);
  return thread.is_running() ? go_on(thread, thread.next, left) : left - 1;
}

bool as_register_and_constant(const Function& function, const Operand& operand, std::uint32_t& index,
                              Bits& constant) {
  index = operand.kind == Operand::kRegister ? operand.index : function.zero_register;
  constant = operand.bits;
  return operand.kind <= Operand::kConstant && !operand.is_negated;
}

void plan_steps(Function& function) {
  function.zero_register = function.registers++;
  function.read_early = registers_read_early(function);
  for (const Variable& variable : function.frame) {
    function.slots.push_back({&variable.name, static_cast<std::uint32_t>(variable.frame_offset),
                              static_cast<std::uint32_t>(variable.size),
                              static_cast<std::uint32_t>(variable.alignment)});
  }
  function.steps.reserve(function.code.size());
  for (const Instruction& instruction : function.code) {
    Step& step = function.steps.emplace_back(Step{take_in_full, &instruction});
    const std::string_view opcode = instruction.text;
    if (!instruction.is_supported) continue;
    if (opcode == "bra" || opcode == "bra.uni") {
      shorten_branch(function.steps.size() - 1, step);
    } else if (instruction.guard.kind == Operand::kSink) {
      (opcode.starts_with("ld.") || opcode.starts_with("st.") ? shorten_access : shorten_arithmetic)(function,
                                                                                                     step);
    }
  }
}

}  // namespace assay::sim::ptx
