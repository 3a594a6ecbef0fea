#pragma once

// A GPU in host memory, behind both mock drivers. Each of those defines its vendor's functions
// against the vendor's own header, so a wrong name, signature or constant in the harness shows.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <string>

namespace pretend {

constexpr int kSharedBytes = 49152;
constexpr int kSharedBytesOnRequest = 101376;
constexpr int kMostThreads = 1024;
constexpr int kMultiprocessors = 7;

struct Function {
  bool faults;
  unsigned most_dynamic_shared = kSharedBytes;
};

// The tests choose the GPU, the driver's version and an error through the environment.
inline int setting(const char* name, int otherwise = 0) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::atoi(text) : otherwise;
}

inline bool has_faulted = false;

inline Function* find(const std::string& name) {
  static Function describe{false};
  static Function fault{true};
  return name == "describe" ? &describe : name == "fault" ? &fault : nullptr;
}

// The module's one variable, `launches`, which each of them adds 1 to.
inline int launches = 0;

struct Values {
  char first;
  double second;
  int third;
};

constexpr std::array kParameterSizes{sizeof(int*), sizeof(int), sizeof(Values)};

// describe(int* out, int value, Values values) stores the grid, block, shared bytes and other arguments.
inline void launch(const Function* function, std::array<unsigned, 7> shape, void** arguments) {
  has_faulted = function->faults;
  if (has_faulted) return;
  ++launches;
  int* out = std::ranges::copy(shape, *static_cast<int**>(arguments[0])).out;
  const auto& values = *static_cast<Values*>(arguments[2]);
  std::ranges::copy(std::array<int, 4>{*static_cast<int*>(arguments[1]), values.first,
                                       static_cast<int>(values.second), values.third},
                    out);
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
