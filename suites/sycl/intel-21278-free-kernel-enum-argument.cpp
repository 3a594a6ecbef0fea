// The integration header redeclares a free function kernel for the host, ahead of the user's code. It
// spells an enumerator in a parameter's type by name, where only the enumeration has been declared.
// BUG: https://github.com/intel/llvm/pull/21278
// KIND: rejects-valid
// AFFECTS: dpcpp >=2025.3
// SIGNATURE: {{-header-\w+\.h:\d+:\d+: error: incomplete type 'Op' named in nested name specifier}}
// REQUIRES: dpcpp-2025.3+
// RUN: %sycl -c %s -o %t.o
// RUN: llvm-readelf --symbols %t.o | FileCheck %s
#include <sycl/sycl.hpp>

enum class Op { Keep, Negate };
template <Op> struct Task {
  int *x;
};

// CHECK: FUNC GLOBAL {{.*}} _Z5apply4TaskIL2Op1EE
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((sycl::ext::oneapi::experimental::single_task_kernel))
void apply(Task<Op::Negate> task) { *task.x = -*task.x; }
