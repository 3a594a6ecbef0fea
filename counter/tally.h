#pragma once

#include <string_view>

#include "layout.h"
#include "model/count_record.h"

// What is counted, and the file that it goes to. Callers hold the Lock.
namespace assay::counter {

// It has its own stack, and no call yet.
Thread& add_thread();
bool has_had_threads();

Block& add_block(Address start, std::size_t instructions);
void add_image(Address start, Address end, std::string_view path);

// Charges the call stack with what the thread has overdrawn, and renews its budget.
void take_sample(Thread& thread, Address stack_pointer);

// Makes the empty file in `folder`, and counts from nothing. After a fork, `thread` is the only one.
void begin_record(const char* folder, Thread& thread);
void write_record(std::uint64_t peak_heap);

}  // namespace assay::counter
