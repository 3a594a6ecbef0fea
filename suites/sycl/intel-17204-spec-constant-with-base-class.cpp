// The default value of a specialisation constant was assumed to be nested as its type is, but a base
// class's members are flattened in it.
// BUG: https://github.com/intel/llvm/pull/17204
// KIND: crash
// AFFECTS: dpcpp <2025
// SIGNATURE: Segmentation fault
// SIGNATURE-AND: sycl-post-link
// REQUIRES: dpcpp-2024+
// RUN: %sycl -w %s -o %t.exe
// RUN: %sycl-env %t.exe | FileCheck %s

#include <cstdio>
#include <sycl/sycl.hpp>

struct Brush { float width = 1.5f; char shape = 'o'; };
struct Pen : Brush { char colour = 'k'; long ink = 40; };
constexpr sycl::specialization_id<Pen> pen_id{};

// CHECK: ink 40{{$}}
int main() {
  sycl::queue q;
  long *cell = sycl::malloc_shared<long>(1, q);
  q.submit([&](sycl::handler &h) {
    h.single_task([=](sycl::kernel_handler kh) { *cell = kh.get_specialization_constant<pen_id>().ink; });
  }).wait();
  std::printf("ink %ld\n", *cell);
}
