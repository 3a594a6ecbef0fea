#pragma once

#include <any>
#include <deque>
#include <optional>

#include "model/launch.h"
#include "sim/core/floating.h"
#include "sim/core/memory.h"

// An executor for PTX, written from the PTX ISA; docs/simulator.md says what it promises. This is a
// module with its names resolved and its instructions decoded.
namespace assay::sim::ptx {

struct Thread;
struct Instruction;

inline constexpr Type kPredicate{Type::kBits, 1};

enum class Space : std::uint8_t { kGlobal, kShared, kLocal, kConstant, kParameter, kGeneric };

// As in global memory, every variable has a slot of its space to itself. These are smaller than the
// global slots, since their addresses must fit in 32 bits.
inline constexpr int kSmallSlotShift = 20;
inline constexpr std::size_t kLargestSmall = std::size_t{1} << (kSmallSlotShift - 1);  // Size or alignment.
inline constexpr Bits kFirstParameterSlot = 1;
inline constexpr Bits kDynamicSharedSlot = 512;
inline constexpr Bits kFirstVariableSlot = 513;  // Shared and constant.
inline constexpr Bits kFirstLocalSlot = 2048;    // Counted along each thread's call stack.

// All arrays of dynamic shared memory begin at one address, which must suit each of them.
inline constexpr Bits kDynamicSharedAlignment = 1024;

// A generic address is the space's window plus the address within that space.
inline constexpr int kWindowShift = 56;
inline constexpr Bits window_of(Space space) {
  return Bits{static_cast<std::uint8_t>(space)} << kWindowShift;
}

inline constexpr Bits kFirstFunctionAddress = Bits{0x7F} << kWindowShift;

inline const char* name_of(Space space) {
  constexpr const char* kNames[]{"global", "shared", "local", "constant", "parameter", "generic"};
  return kNames[static_cast<int>(space)];
}

struct Operand {
  enum Kind : std::uint8_t {
    kRegister,
    kConstant,       // A number, or the address of what the module declares.
    kFrameVariable,  // The address of a local variable or of a function's parameter.
    kSpecial,
    kLabel,
    kSink,
  };

  Kind kind = kSink;
  bool is_negated = false;
  // Of a register or a floating-point literal. Until a variable's name is resolved, the bytes of its element.
  std::uint8_t width = 0;
  Space space = Space::kGeneric;  // Of a variable.
  std::uint32_t index = 0;
  Bits bits = 0;  // A constant, or what is added to an address.

  Bits register_mask() const { return ~Bits{0} >> (64 - width); }
};

using Sources = std::array<Bits, 4>;

using Execute = void (*)(Thread&, const Instruction&);
using Compute = Bits (*)(const Instruction&, const Sources&);

struct Instruction {
  Execute execute = nullptr;
  // For the families that share an `execute`: the result's bits from the sources'.
  Compute compute = nullptr;
  // For what a warp does together, once its threads have all come.
  void (*collect)(std::span<Thread* const>) = nullptr;

  Operand guard;
  std::vector<Operand> operands;  // Destinations first, with vectors flattened.

  Type type;
  Type source_type;  // Where it has two.
  Space space = Space::kGeneric;
  FloatMode float_mode;
  Access access;                     // Its site is the instruction's line.
  ByteMask used_bytes = kEveryByte;  // Of a load or store.
  std::uint32_t destinations = 0;    // A bit for each operand that it always writes, if it is executed.
  bool is_supported = true;
  std::any own_form;  // What else its modifiers say, as a type that its family declares.
  std::string text;   // Its opcode, or why it cannot be executed.

  template <typename Form>
  [[gnu::always_inline]] const Form& form() const {
    return std::any_cast<const Form&>(own_form);
  }
};

using Allowance = std::uint32_t;  // Of steps.

// An instruction as threads run it, small enough that a long function stays in the cache: see steps.h.
struct alignas(64) Step {
  // Goes on to the next steps, and gives what is left of the allowance when that ends or the thread stops.
  Allowance (*take)(Thread&, const Step&, Allowance) = nullptr;
  const Instruction* instruction = nullptr;
  std::array<Bits, 3> constants{};
  std::array<std::uint32_t, 5> registers{};
  Space space = Space::kGeneric;
};

// Where a thread's stack has a local variable, a parameter, or what `alloca` gave.
struct LocalSlot {
  const std::string* name;
  std::uint32_t first_byte, size, alignment;
};

struct Variable {
  std::string name;
  Space space = Space::kGlobal;
  std::size_t size = 0;
  // It begins this far into its slot, so that it has no more alignment than was asked for.
  std::size_t alignment = 1;
  std::uint8_t element_bytes = 1;
  std::size_t frame_offset = 0;
  Bytes initial;  // May be shorter than the variable.
};

inline std::size_t whole_words(std::size_t bytes) { return (bytes + 7) / 8 * 8; }

struct Function {
  std::string name;
  bool is_kernel = false;
  std::vector<Variable> kernel_parameters;
  std::vector<Operand> results, parameters;  // Of any other function.
  std::vector<Variable> frame;
  std::size_t frame_bytes = 0;
  std::uint32_t registers = 0;
  std::optional<Extent> largest_block, required_block;  // .maxntid and .reqntid
  std::vector<Instruction> code;                        // Empty if it is only declared.

  // Worked out from the rest.
  std::vector<Step> steps;
  std::vector<LocalSlot> slots;           // For `frame`, from its first byte.
  std::vector<std::uint32_t> read_early;  // The registers that may be read before they are written.
  std::uint32_t zero_register = 0;        // Which a step reads in place of a constant.
};

struct Module {
  std::vector<Variable> globals;          // From global slot 1.
  std::vector<Variable> small_variables;  // From kFirstVariableSlot.
  std::deque<Function> functions;         // From kFirstFunctionAddress.
};

// Throws Fault for what is no PTX. What is only unknown here throws Unsupported when it is executed.
Module parse_module(std::string_view text);

}  // namespace assay::sim::ptx
