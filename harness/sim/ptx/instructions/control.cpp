// Branches, calls and endings.

#include <fmt/format.h>

#include "sim/ptx/decoder.h"
#include "sim/ptx/system_calls.h"

namespace assay::sim::ptx {
namespace {

void take_labels(Decoder& decoder) {
  for (const Operand& label : decoder.take_group(Group::kPlain).members) {
    if (label.kind != Operand::kLabel) Decoder::refuse("a target that is no label");
    decoder->operands.push_back(label);
  }
}

void jump(Thread& thread, const Operand& label) { thread.next = &thread.frame.function->steps[label.index]; }

void decode_branch(Decoder& decoder) {
  decoder.take("uni");
  take_labels(decoder);
  decoder->execute = [](Thread& thread, const Instruction& self) { jump(thread, self.operands[0]); };
}

void decode_table_branch(Decoder& decoder) {
  decoder.take_one({"idx"});
  decoder.take("uni");
  decoder.source(kU32);
  take_labels(decoder);
  decoder->execute = [](Thread& thread, const Instruction& self) {
    const Bits index = thread.decide(self.operands[0], "the index");
    if (index + 1 >= self.operands.size())
      throw Fault{fmt::format("out of bounds: the table has no target {}", index)};
    jump(thread, self.operands[index + 1]);
  };
}

// Variables take whole words. But a load that is wider than the store before it stalls the host.
[[gnu::always_inline]] inline void copy_variable(const Place& stack, std::size_t from, std::size_t to,
                                                 std::size_t size) {
  if (size == 4) return static_cast<void>(stack.put(to, 4, stack.get(from, 4)));
  for (std::size_t at = 0; at < size; at += 8) stack.put(to + at, 8, stack.get(from + at, 8));
}

// An argument or a result, from one frame to the next.
[[gnu::always_inline]] inline void hand_over(Thread& thread, const Thread::Frame& giver,
                                             const Operand& source, const Thread::Frame& taker,
                                             const Operand& target) {
  if (source.kind == Operand::kFrameVariable) {
    const LocalSlot& to = thread.slots[taker.first_slot + target.index];
    return copy_variable(thread.stack.at(0, 0), thread.slots[giver.first_slot + source.index].first_byte,
                         to.first_byte, to.size);
  }
  thread.register_stack[taker.first_register + target.index] =
      source.kind == Operand::kRegister ? thread.register_stack[giver.first_register + source.index]
                                        : Value{source.bits};
}

void check_fit(const Function& caller, const Operand& actual, const Function& callee, const Operand& formal,
               bool is_result) {
  const bool in_memory = formal.kind == Operand::kFrameVariable;
  const bool is_constant =
      actual.kind == Operand::kConstant && formal.kind == Operand::kRegister && !is_result;
  if (!is_constant && (actual.kind != formal.kind || (!in_memory && formal.kind != Operand::kRegister)))
    throw Unsupported{"call (between a register and a .param)"};
  if (in_memory ? caller.frame[actual.index].size != callee.frame[formal.index].size
                : !is_constant && actual.width != formal.width)
    throw Fault{fmt::format("an argument or result of {} has another size", callee.name)};
}

// The operands are the results, the function, and the arguments.
struct Call {
  // An argument in memory, by its offsets in the two frames.
  struct Passing {
    std::uint32_t from, to, size;
  };

  std::size_t results;
  mutable const Function* last_callee = nullptr;  // Which has been found to fit.
  mutable Bits last_address = 0;
  mutable std::vector<Passing> in_memory;
};

// The first word of an argument or a result that is passed in the caller's frame.
Place in_frame(Thread& thread, const Operand& operand) {
  const LocalSlot& slot = thread.slots[thread.frame.first_slot + operand.index];
  return thread.stack.at(slot.first_byte, std::min<std::size_t>(slot.size, sizeof(Bits)));
}

void call_outside(Thread& thread, const Function& callee, std::span<const Operand> results,
                  std::span<const Operand> arguments) {
  std::vector<Bits> values;
  for (const Operand& argument : arguments) {
    const bool is_in_frame = argument.kind == Operand::kFrameVariable;
    const Place place = is_in_frame ? in_frame(thread, argument) : Place{};
    values.push_back(thread.around->machine.decide(
        is_in_frame ? place.get(0, place.size) : thread.read(argument), "an argument"));
  }
  const Value answer{call_system(thread, callee.name, values)};
  for (const Operand& result : results) {
    thread.write(result, answer);
    if (result.kind != Operand::kFrameVariable) continue;
    const Place place = in_frame(thread, result);
    place.put(0, place.size, answer);
  }
}

const Function& function_at(const Module& module, Bits address) {
  const Bits index = address - kFirstFunctionAddress;
  if (index >= module.functions.size() || module.functions[index].is_kernel)
    throw Fault{"the address is of no function"};
  return module.functions[index];
}

void check_call(const Function& caller, const Function& callee, std::span<const Operand> results,
                std::span<const Operand> arguments) {
  if (arguments.size() != callee.parameters.size() || results.size() != callee.results.size())
    throw Fault{fmt::format("{} has another number of parameters or results", callee.name)};
  for (std::size_t result = 0; result < results.size(); ++result)
    check_fit(caller, results[result], callee, callee.results[result], true);
  for (std::size_t argument = 0; argument < arguments.size(); ++argument)
    check_fit(caller, arguments[argument], callee, callee.parameters[argument], false);
}

// False if the function is not the module's, and has been called here instead.
[[gnu::noinline]] bool prepare_call(Thread& thread, const Instruction& instruction, Bits address) {
  const Call& call = instruction.form<Call>();
  const auto results = std::span(instruction.operands).first(call.results);
  const auto arguments = std::span(instruction.operands).subspan(call.results + 1);
  const Function& caller = *thread.frame.function;
  const Function& callee = function_at(thread.around->module, address);
  if (callee.code.empty()) {
    call_outside(thread, callee, results, arguments);
    return false;
  }
  check_call(caller, callee, results, arguments);
  call.last_callee = &callee;
  call.last_address = address;
  call.in_memory.clear();
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (arguments[index].kind != Operand::kFrameVariable) continue;
    const LocalSlot& to = callee.slots[callee.parameters[index].index];
    call.in_memory.push_back({caller.slots[arguments[index].index].first_byte, to.first_byte, to.size});
  }
  return true;
}

void execute_call(Thread& thread, const Instruction& instruction) {
  const Call& call = instruction.form<Call>();
  const Bits address = thread.decide(instruction.operands[call.results], "the function");
  const bool is_prepared = call.last_callee != nullptr && address == call.last_address;
  if (!is_prepared && !prepare_call(thread, instruction, address)) return;
  const Function& callee = *call.last_callee;
  const std::size_t callers = thread.frame.first_byte;
  const std::size_t callees = thread.stack_in_use;
  thread.enter(callee, thread.next - 1);
  const Place stack = thread.stack.at(0, 0);
  for (const auto [from, to, size] : call.in_memory) copy_variable(stack, callers + from, callees + to, size);
  // Their places may serve another call, which must not find these values.
  for (const auto [from, to, size] : call.in_memory) thread.forget(callers + from, size);
  if (call.in_memory.size() == callee.parameters.size()) return;
  for (std::size_t index = 0; index < callee.parameters.size(); ++index) {
    const Operand& argument = instruction.operands[call.results + 1 + index];
    if (argument.kind != Operand::kFrameVariable)
      hand_over(thread, thread.outer_frames.back(), argument, thread.frame, callee.parameters[index]);
  }
}

void decode_call(Decoder& decoder) {
  decoder.take("uni");
  const auto take_list = [&] {
    if (decoder.groups_left() == 0 || decoder.peek_group().form != Group::kList) return;
    for (const Operand& member : decoder.take_group(Group::kList).members)
      decoder->operands.push_back(member);
  };
  take_list();
  decoder->own_form = Call{decoder->operands.size()};
  decoder.source(kU64);
  take_list();
  // An indirect call's prototype: the function that is reached is checked instead.
  if (decoder.groups_left() == 1) decoder.take_group(Group::kPlain);
  decoder->execute = execute_call;
}

void execute_exit(Thread& thread, const Instruction& /*instruction*/) {
  thread.state = Thread::State::kExited;
}

void execute_return(Thread& thread, const Instruction& instruction) {
  const Thread::Frame& own = thread.frame;
  if (own.call == nullptr) return execute_exit(thread, instruction);
  for (std::size_t result = 0; result < own.function->results.size(); ++result)
    hand_over(thread, own, own.function->results[result], thread.outer_frames.back(),
              own.call->instruction->operands[result]);
  thread.leave();
}

void decode_ending(Decoder& decoder, bool may_be_uniform, Execute execute) {
  if (may_be_uniform) decoder.take("uni");
  decoder->execute = execute;
}

// It may sleep for no time at all.
void decode_sleep(Decoder& decoder) {
  decoder.source(decoder.take_type("u32"));
  decoder->execute = [](Thread&, const Instruction&) {};
}

// A launch begins only when the one before it has ended.
void decode_grid_dependency(Decoder& decoder) {
  decoder.take_one({"launch_dependents", "wait"});
  decoder->execute = [](Thread&, const Instruction&) {};
}

}  // namespace

void add_control_instructions(InstructionSet& set) {
  set.add("bra", decode_branch);
  set.add("brx", decode_table_branch);
  set.add("call", decode_call);
  set.add("ret", decode_ending, true, execute_return);
  set.add("exit", decode_ending, false, execute_exit);
  set.add("trap", decode_ending, false, [](auto&, auto&) { throw Fault{"the kernel trapped"}; });
  set.add("nanosleep", decode_sleep);
  set.add("griddepcontrol", decode_grid_dependency);
}

}  // namespace assay::sim::ptx
