#pragma once

#include <cstdint>
#include <span>

namespace assay::counter {

// assay-count FOLDER LAYOUT [ALIAS PATH]... -- PROGRAM ARGUMENT-0 ARGUMENT...
struct Settings {
  std::span<const char*> words;  // Up to the two dashes and with them, to be handed on by `exec`.
  const char* folder;            // For the records.
  std::uint64_t layout;          // Each number moves the heap, the libraries and the stack differently.
  std::span<const char*>
      aliases;  // In pairs: the name by which the program sees a folder, and its real path.
};

inline Settings settings;

}  // namespace assay::counter
