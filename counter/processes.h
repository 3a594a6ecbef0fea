#pragma once

#include "layout.h"

// Follows a program into its threads, its children and the programs that it executes.
namespace assay::counter {

// Makes it this thread's, and goes on at its translation with the registers at the top of its own stack.
[[noreturn]] void run_as(Thread& thread);

// Carries out the one that `registers` ask for.
void serve_system_call(Registers& registers, Thread& thread);

}  // namespace assay::counter
