#pragma once

#include <cstddef>
#include <cstdint>

// Where everything lies. The addresses are fixed, so that a compiler's tables of pointers are the same in
// every run. All code is below 2 GiB, where 32 bits name it and a translation reaches its original's data.
namespace assay::counter {

using Address = std::uint64_t;

inline constexpr Address kPage = 4096;
inline constexpr Address kImages = 0x1000'0000;
inline constexpr Address kTranslations = 0x5800'0000;
inline constexpr Address kExits = 0x6800'0000;
inline constexpr Address kOwnProgram = 0x7000'0000;
// For each address of code, four bytes: its translation's distance from assay_miss, and so 0 if it has none.
inline constexpr Address kTable = 0x7f00'0000;
inline constexpr Address kBreak = 0x5000'0000'0000;
inline constexpr Address kAnonymousMappings = 0x6000'0000'0000;
inline constexpr Address kOtherMappings = 0x6400'0000'0000;
inline constexpr Address kStackTop = 0x6800'0000'0000;

constexpr Address round_up_to_page(Address address) { return (address + kPage - 1) & ~(kPage - 1); }

template <typename T>
T* at(Address address) {
  return reinterpret_cast<T*>(
      address);  // NOLINT(performance-no-int-to-ptr): addresses are what this handles.
}

template <typename T>
Address address_of(T* pointer) {
  return reinterpret_cast<Address>(pointer);
}

// As assay_enter saves them.
struct Registers {
  std::uint64_t rax, rbx, rcx, rdx, rsi, rdi, rbp, r8, r9, r10, r11, r12, r13, r14, r15, flags, rsp;
};

// A call that has not returned. The program's own stack keeps the original address, for its unwinder.
struct Call {
  Address stack_pointer;
  std::uint32_t return_address, translated_return;
};

// Why translated code has come to the counter. Any other value is the place of a jump that is to be linked.
inline constexpr std::uint32_t kUntranslated = 0, kSystemCall = 1, kSampleIsDue = 2;

// Translated code finds this through %gs, which programs for Linux leave alone. routines.cpp has the offsets.
struct Thread {
  std::uint64_t saved_rax, saved_rcx, saved_rsp;
  Address target;       // In the program.
  Address translation;  // Where to go on.
  std::uint64_t reason;
  std::int64_t budget;  // Instructions until the next sample.
  Call* innermost;
  Registers* own_stack;  // Its top.
  Thread* self;
  Call* outermost;       // Which is no call, and has the highest stack pointer that there is.
  std::int64_t granted;  // The sum of all its budgets.
  Thread* next;
};

}  // namespace assay::counter
