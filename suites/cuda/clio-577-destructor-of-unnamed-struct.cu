// cudafe++ fails an assertion on a constexpr template that calls the destructor of a struct whose only
// name is a typedef. The report reaches it through std::vector<cpu_set_t>.
// BUG: https://github.com/iowarp/clio-core/pull/577
// KIND: crash
// AFFECTS: nvcc >=12.8 <13.1
// SIGNATURE: in find_allocated_name_reference
// RUN: %nvcc -std=c++20 -arch=sm_75 %s -o %t
// RUN: %t | FileCheck %s

#include <cstdio>

typedef struct {
  int bits;
} Mask;

template <class T> constexpr void destroy(T *object) { object->~T(); }

// CHECK: bits 5{{$}}
int main() {
  Mask mask{5};
  std::printf("bits %d\n", mask.bits);
  destroy(&mask);
}
