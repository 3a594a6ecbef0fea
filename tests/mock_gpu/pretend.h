#pragma once

// A GPU in host memory, behind both mock drivers. Each of those defines its vendor's functions
// against the vendor's own header, so a wrong name, signature or constant in the harness shows.

#include <cstdlib>
#include <cstring>
#include <string>

namespace pretend {

constexpr int kSharedBytes = 49152;
constexpr int kMultiprocessors = 7;

struct Function {
  bool faults;
};

inline bool has_faulted = false;

inline Function* find(const std::string& name) {
  static Function describe{false};
  static Function fault{true};
  return name == "describe" ? &describe : name == "fault" ? &fault : nullptr;
}

// describe(int* out, int value) stores the launch's shape and the value.
inline void launch(const Function* function, unsigned groups, unsigned items, void** arguments) {
  has_faulted = function->faults;
  if (has_faulted) return;
  int* out = *static_cast<int**>(arguments[0]);
  out[0] = static_cast<int>(groups);
  out[1] = static_cast<int>(items);
  out[2] = *static_cast<int*>(arguments[1]);
}

template <typename Status, typename Place, typename Value>
Status give(Place* place, Value value) {
  *place = (Place)value;
  return Status{};
}

template <typename Status>
Status copy(void* to, const void* from, std::size_t bytes) {
  std::memcpy(to, from, bytes);
  return Status{};
}

}  // namespace pretend
