// The OpenCL built-ins that write through a pointer, in each address space and vector width. Each is
// an overload of its own, with a mangled name of its own. Stands for libclc.

#include "shapes.h"

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define CALL_frexp(x, y, second) frexp(x, second)
#define CALL_fract(x, y, second) fract(x, second)
#define CALL_modf(x, y, second) modf(x, second)
#define CALL_remquo(x, y, second) remquo(x, y, second)
#define CALL_sincos(x, y, second) sincos(x, second)

// T is the type of the arguments and the result, and S that of what the pointer receives.
#define IN_EACH_SPACE(n, lane, function, T, S)                                     \
  {                                                                                \
    const T##n x = *(global const T##n*)(xs + lane);                               \
    const T##n y = *(global const T##n*)(ys + lane);                               \
    global T##n* first = (global T##n*)(firsts + lane);                            \
    global S##n* second = (global S##n*)(seconds + lane);                          \
    const size_t step = space_size / (sizeof(T##n) / sizeof(T));                   \
    local S##n* in_local = (local S##n*)&staging[get_local_id(0)];                 \
    S##n in_private;                                                               \
    first[0] = CALL_##function(x, y, second);                                      \
    first[step] = CALL_##function(x, y, in_local);                                 \
    second[step] = *in_local;                                                      \
    first[2 * step] = CALL_##function(x, y, (private S##n*)&in_private);           \
    second[2 * step] = in_private;                                                 \
    first[3 * step] = CALL_##function(x, y, (generic S##n*)(second + (3 * step))); \
  }

#define MATHLIB_KERNEL(function, T, S)                                                             \
  kernel __attribute__((reqd_work_group_size(MATHLIB_ITEMS, 1, 1))) void mathlib_##function##_##T( \
      global const T* xs, global const T* ys, global T* firsts, global S* seconds) {               \
    local S##16 staging[MATHLIB_ITEMS];                                                            \
    const size_t space_size = get_global_size(0) * MATHLIB_LANES;                                  \
    const size_t mine = get_global_id(0) * MATHLIB_LANES;                                          \
    xs += mine;                                                                                    \
    ys += mine;                                                                                    \
    firsts += mine;                                                                                \
    seconds += mine;                                                                               \
    MATHLIB_WIDTHS(IN_EACH_SPACE, function, T, S)                                                  \
  }

#define MATHLIB_KERNELS(T)       \
  MATHLIB_KERNEL(frexp, T, int)  \
  MATHLIB_KERNEL(fract, T, T)    \
  MATHLIB_KERNEL(modf, T, T)     \
  MATHLIB_KERNEL(remquo, T, int) \
  MATHLIB_KERNEL(sincos, T, T)

MATHLIB_KERNELS(float)
MATHLIB_KERNELS(double)
