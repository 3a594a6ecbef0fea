// A kernel that was optimised away left a null entry in !nvvm.annotations, and the pass that adds
// the SYCL global offset read it without a check. (The cause is inferred from the stack trace.)
// BUG: https://github.com/intel/llvm/issues/3271
// KIND: crash
// AFFECTS: none
// SIGNATURE: isa<> used on a null pointer
// SIGNATURE-AND: Add implicit SYCL global offset
// RUN: %sycl -fsycl-device-only -fsycl-targets=nvptx64-nvidia-cuda -nocudalib \
// RUN:   -Xsycl-target-backend --cuda-gpu-arch=sm_50 -O3 %s -o %t.bc
// RUN: %clang_cc1 -triple nvptx64-nvidia-cuda -fsycl-is-device -target-cpu sm_50 -O3 -S \
// RUN:   -mlink-builtin-bitcode %libspirv -x ir %t.bc -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

// GROMACS instantiates flavours of a kernel that it never launches. The second entry point shows
// that the pass ran on the one that it does.
// CHECK-DAG: .entry {{.*}}flavourILi1EE(
// CHECK-DAG: .entry {{.*}}flavourILi1EE_with_offset(
#include <sycl/sycl.hpp>

template <int Kind> class flavour;

template <int Kind> void add_forces(sycl::queue &queue, float *force) {
  queue.parallel_for<flavour<Kind>>(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> item) {
    force[item.get_global_id(0)] += Kind;
  });
}

void launch(sycl::queue &queue, float *force) {
  add_forces<1>(queue, force);
  if (false) add_forces<2>(queue, force);
}
