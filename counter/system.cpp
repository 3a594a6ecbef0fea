#include "system.h"

#include <sys/mman.h>

#include <atomic>

namespace assay::counter {
namespace {

std::atomic_flag is_locked;

}  // namespace

std::int64_t call_kernel(std::uint64_t number, const std::array<std::uint64_t, 6>& arguments) {
  std::int64_t result = 0;
  asm volatile("mov 24(%5), %%r10; mov 32(%5), %%r8; mov 40(%5), %%r9; syscall"
               : "=a"(result)
               : "a"(number), "D"(arguments[0]), "S"(arguments[1]), "d"(arguments[2]), "b"(arguments.data())
               : "rcx", "r8", "r9", "r10", "r11", "memory");
  return result;
}

void give_up(std::string_view why, std::string_view subject) {
  constexpr int kStatus = 125;
  Text line;
  line << "assay-count: " << why << subject << "\n";
  kernel(SYS_write, 2, line.c_str(), line.view().size());
  kernel(SYS_exit_group, kStatus);
  __builtin_unreachable();
}

Address reserve(Address place, std::uint64_t bytes, bool is_executable) {
  const std::int64_t start =
      kernel(SYS_mmap, place, bytes, PROT_READ | PROT_WRITE | (is_executable ? PROT_EXEC : 0),
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start < 0 || (place != 0 && static_cast<Address>(start) != place))
    give_up("the system refuses the address space that it needs");
  return start;
}

Text& Text::operator<<(std::string_view more) {
  for (const char letter : more) {
    if (size_ + 1 < letters_.size()) letters_[size_++] = letter;
  }
  return *this;
}

Text& Text::operator<<(std::uint64_t number) {
  if (number >= 10) *this << number / 10;
  const char digit = static_cast<char>('0' + (number % 10));
  return *this << std::string_view(&digit, 1);
}

Lock::Lock() {
  while (is_locked.test_and_set(std::memory_order_acquire)) kernel(SYS_sched_yield);
}

Lock::~Lock() { is_locked.clear(std::memory_order_release); }

}  // namespace assay::counter

// The compiler and the standard headers call these.
extern "C" {

void* memcpy(void* __restrict to, const void* __restrict from, std::size_t bytes) {
  for (std::size_t i = 0; i < bytes; ++i) static_cast<char*>(to)[i] = static_cast<const char*>(from)[i];
  return to;
}

void* memset(void* to, int value, std::size_t bytes) {
  void* cursor = to;
  asm volatile("rep stosb" : "+D"(cursor), "+c"(bytes) : "a"(value) : "memory");
  return to;
}

int memcmp(const void* one, const void* other, std::size_t bytes) {
  for (std::size_t i = 0; i < bytes; ++i) {
    const int difference =
        static_cast<const unsigned char*>(one)[i] - static_cast<const unsigned char*>(other)[i];
    if (difference != 0) return difference;
  }
  return 0;
}

std::size_t strlen(const char* text) {
  std::size_t length = 0;
  while (text[length] != 0) ++length;
  return length;
}
}
