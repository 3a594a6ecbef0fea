#pragma once

#include <cstdint>

// As much of an x86-64 instruction as it takes to move it to another address.
namespace assay::counter {

enum class Flow : std::uint8_t {
  kUnknown,  // No instruction that this can move.
  kOnward,
  kTrap,  // What follows may be no code.
  kJump,
  kBranch,
  kBranchOnCount,  // jrcxz and loop, which have only short forms.
  kCall,
  kIndirectJump,
  kIndirectCall,
  kReturn,
  kSystemCall,
};

struct Instruction {
  Flow flow = Flow::kUnknown;
  std::uint8_t length = 0;
  std::uint8_t opcode = 0;
  std::uint8_t rex = 0;
  std::uint8_t modrm_at = 0;     // 0 if it has none.
  bool is_relative = false;      // A displacement from the next instruction follows the ModRM byte.
  bool is_thread_local = false;  // It has the prefix for %fs.
  bool resets_flags = false;     // It writes all of them, and reads none.
  std::int32_t distance = 0;     // Of a direct target, from the next instruction.
};

Instruction decode(const std::uint8_t* code);

}  // namespace assay::counter
