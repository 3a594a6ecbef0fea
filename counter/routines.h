#pragma once

#include "layout.h"

// The passages between translated code and the counter.
extern "C" {

// Translated code jumps to these three.
void assay_enter();   // With the Thread's reason and target set.
void assay_miss();    // With its target set.
void assay_return();  // In place of `ret`.

// Goes on at the Thread's translation. `registers` are at the top of its own stack.
[[noreturn]] void assay_resume(assay::counter::Registers* registers);

// The system call, for a child that shares this memory. It starts in assay_begin_thread, on its own stack.
std::int64_t assay_clone(std::uint64_t flags, assay::counter::Registers* stack, std::uint64_t parent_id,
                         std::uint64_t child_id, std::uint64_t storage, assay::counter::Thread* thread);

// The routines call these.
[[noreturn]] void assay_main(std::uint64_t* initial_stack);
[[noreturn]] void assay_begin_thread(assay::counter::Thread* thread);
void assay_dispatch(assay::counter::Registers* registers, assay::counter::Thread* thread);
}
