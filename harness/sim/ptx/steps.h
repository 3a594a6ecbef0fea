#pragma once

#include "sim/ptx/thread.h"

// How a function's instructions become steps.
//
// What an instruction means is said once, in instructions/, for all its forms and for every doubtful case.
// Most that are executed are a few plain forms on sound values, and for those a step takes a shortcut. One
// that meets anything else, such as poison, a NaN or a stray address, changes nothing and takes the
// instruction in full.
namespace assay::sim::ptx {

// Fills in all that Function says is worked out.
void plan_steps(Function& function);

Allowance take_in_full(Thread& thread, const Step& step, Allowance left);

// How a step ends. As a jump from each kind of step, this is predicted better than one call in a loop.
[[gnu::always_inline]] inline Allowance go_on(Thread& thread, const Step* next, Allowance left) {
  if (--left != 0) [[likely]]
    return next->take(thread, *next, left);
  thread.next = next;
  return 0;
}

// The step of an instruction that has no guard. They leave it as it is unless they know a shortcut.
void shorten_arithmetic(const Function& function, Step& step);
void shorten_access(const Function& function, Step& step);

// So that a step can read the two together, whichever it is. False if it is neither.
bool as_register_and_constant(const Function& function, const Operand& operand, std::uint32_t& index,
                              Bits& constant);

}  // namespace assay::sim::ptx
