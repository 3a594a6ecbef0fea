#pragma once

#include <elf.h>

#include <span>

#include "layout.h"

// Does what the kernel does for `exec`.
namespace assay::counter {

// 0 if the counter can run the file, and otherwise the negated number of the error that `exec` would give.
std::int64_t check_program(const char* real_path);

struct Start {
  Address entry, stack_pointer;
};

// For an ELF program or a script. The auxiliary vector is the counter's own.
Start load(const char* path, std::span<const char*> arguments, std::span<const char*> environment,
           const Elf64_auxv_t* auxiliary);

}  // namespace assay::counter
