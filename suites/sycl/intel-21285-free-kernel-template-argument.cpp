// The integration header declares the types of a free function kernel's parameters, but not those that
// are only its template arguments. The host then instantiates the kernel for a type that is not there.
// BUG: https://github.com/intel/llvm/pull/21285
// KIND: rejects-valid
// AFFECTS: dpcpp >=2025.3
// SIGNATURE: {{-header-\w+\.h:\d+:\d+: error: use of undeclared identifier 'shapes'}}
// REQUIRES: dpcpp-2025.3+
// RUN: %sycl -c %s -o %t.o
// RUN: llvm-readelf --symbols %t.o | FileCheck %s
#include <sycl/sycl.hpp>

namespace shapes {
struct Square {
  static constexpr int sides = 4;
};
} // namespace shapes

template <class Shape>
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((sycl::ext::oneapi::experimental::single_task_kernel))
void count(int *out) {
  *out = Shape::sides;
}

// CHECK: FUNC WEAK {{.*}} _Z5countIN6shapes6SquareEEvPi
template void count<shapes::Square>(int *);
