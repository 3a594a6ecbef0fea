#pragma once

#include <array>

#include "layout.h"

// Hands out a program's addresses, the same ones in every run, and measures its heap. Callers hold the Lock.
namespace assay::counter {

void prepare_memory();

// Room for a program or a library. `wanted` is 0 if it may lie anywhere.
Address place_image(Address wanted, std::uint64_t bytes, std::int64_t file);

// brk, mmap, munmap and mremap.
std::int64_t manage_memory(std::uint64_t number, std::array<std::uint64_t, 6> arguments);

// The most that its break and its anonymous mappings have come to.
std::uint64_t peak_heap();

}  // namespace assay::counter
