#pragma once

#include "base/text.h"

// nvcc's options, as its manual describes them, and what stands for them in clang's.
namespace assay {

// Flags that have gone from one compiler to the other.
struct Carried {
  Strings flags;
  Strings dropped;  // Those that bear on device code, and have no counterpart.
};

struct NvccCommand {
  Strings flags;  // In nvcc's spelling, without those that choose a stage or the processors.
  Strings processors;
  Strings for_ptxas;
  std::string language;  // As -x gave it, or "".
  bool is_relocatable = false;

  static NvccCommand read(const Strings& flags);
};

// Of the flags of an NvccCommand.
Carried nvcc_to_clang(const Strings& flags);

Carried clang_to_nvcc(const Strings& flags);

}  // namespace assay
