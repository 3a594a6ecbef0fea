// The ban on recursion in device code was applied to a call that only initialises a constexpr
// variable, and so never runs on the device.
// BUG: https://github.com/intel/llvm/issues/6479
// KIND: rejects-valid
// AFFECTS: dpcpp >=2024 <2025
// SIGNATURE: SYCL kernel cannot call a recursive function
// SIGNATURE-AND: factorial(n - 1)
// RUN: %sycl -fsycl-device-only -O2 %s -o %t.bc
// RUN: %llvm-spirv %t.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: %assay exec %t.spv --kernel _ZTS9orderings out:i32:1 | FileCheck %s

// What sycl::handler does, without the seconds that its header takes.
template <class Name, class Body> [[clang::sycl_kernel]] void single_task(const Body &body) { body(); }
class orderings;

constexpr int factorial(int n) { return n > 1 ? n * factorial(n - 1) : 1; }

// CHECK: arg0: 120{{$}}
void launch(int *out) {
  single_task<orderings>([=] {
    constexpr int count = factorial(5);
    *out = count;
  });
}
