#pragma once

#include <sys/syscall.h>

#include <array>
#include <string_view>

#include "layout.h"
#include "model/count_record.h"

// The little that the counter needs of a C library.
namespace assay::counter {

// A negative result is an error's number.
std::int64_t call_kernel(std::uint64_t number, const std::array<std::uint64_t, 6>& arguments);

template <typename... Arguments>
std::int64_t kernel(std::uint64_t number, Arguments... arguments) {
  return call_kernel(number, {(std::uint64_t)arguments...});  // Integers and pointers alike.
}

// The harness looks for the message: see own_counter.cpp.
[[noreturn]] void give_up(std::string_view why, std::string_view subject = "");

// Zeroed memory that costs nothing until it is touched. The kernel chooses the place if `place` is 0.
Address reserve(Address place, std::uint64_t bytes, bool is_executable = false);

// Always followed by a zero. What does not fit is left out.
class Text {
 public:
  Text& operator<<(std::string_view more);
  Text& operator<<(std::uint64_t number);

  const char* c_str() const { return letters_.data(); }
  std::string_view view() const { return {letters_.data(), size_}; }

 private:
  std::array<char, kLongestPath> letters_{};
  std::size_t size_ = 0;
};

// Over all that threads share, for as long as the object lives.
struct Lock {
  Lock();
  ~Lock();
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
};

}  // namespace assay::counter
