#pragma once

// A group is one item, as on the CPU, and the teams of a target region take the groups in turn. OpenMP has no
// memory that a team shares and that every device gives, nor any shuffle.

#define PRAGMA(...) _Pragma(#__VA_ARGS__)
// clang-format off
#define KERNEL(name, items, parameters)                                              \
  static inline INLINE void name##_body parameters;                                  \
  extern "C" void name(int groups, void* const* addresses, int grid_x, int grid_y) { \
    const auto arguments = decltype(gpu::arguments_of(name##_body))::at(addresses);  \
    PRAGMA(omp target teams distribute num_teams(gpu::kTeams)                     \
              firstprivate(arguments, groups, grid_x, grid_y))                       \
    for (int group = 0; group < groups; ++group) {                                   \
      gpu::current_groups[omp_get_team_num()] = {group, grid_x, grid_y};             \
      arguments.template pass_to<name##_body>();                                     \
    }                                                                                \
  }                                                                                  \
  static inline INLINE void name##_body parameters
// clang-format on
#define KERNEL_3D(name, x, y, z, parameters) KERNEL(name, 1, parameters)
#define DEVICE inline INLINE
#define GLOBAL
#define SHARED(Type, name) Type name
#define SHARED_BYTES 49152

#include "one_item.h"

// Not every packaged compiler has omp.h.
extern "C" int omp_get_team_num() noexcept;
extern "C" float expf(float) noexcept;

namespace gpu {

// Pointers are already the device's. Inside a struct they are copied as they are, and not mapped.
template <typename... Types>
struct Arguments {
  static Arguments at(void* const* /*addresses*/) { return {}; }

  template <auto Body, typename... Earlier>
  INLINE void pass_to(Earlier... earlier) const {
    Body(earlier...);
  }
};

template <typename First, typename... Rest>
struct Arguments<First, Rest...> {
  First first;
  Arguments<Rest...> rest;

  static Arguments at(void* const* addresses) {
    return {*static_cast<const First*>(*addresses), Arguments<Rest...>::at(addresses + 1)};
  }

  template <auto Body, typename... Earlier>
  INLINE void pass_to(Earlier... earlier) const {
    rest.template pass_to<Body>(earlier..., first);
  }
};

template <typename... Types>
Arguments<Types...> arguments_of(void (*)(Types...));

#pragma omp declare target
constexpr int kTeams = 16;
static GroupPlace current_groups[kTeams];
#pragma omp end declare target

DEVICE int group() { return current_groups[omp_get_team_num()].number; }
DEVICE int global_item() { return group(); }
DEVICE int group_along(int axis) { return current_groups[omp_get_team_num()].along(axis); }

DEVICE void global_add(float* place, float value) {
#pragma omp atomic update
  *place += value;
}

DEVICE float rsqrt(float x) { return 1 / __builtin_sqrtf(x); }
DEVICE float exp(float x) { return expf(x); }

}  // namespace gpu

// A device has memory of its own. Assay also knows the module by this name.
extern "C" __attribute__((weak)) bool assay_openmp_offloads() {
  int mark = 0;
#pragma omp target map(to : mark)
  mark = 1;
  return mark == 0;
}
