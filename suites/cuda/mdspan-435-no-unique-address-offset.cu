// Device code gives room to an empty [[no_unique_address]] member that the front end and the host
// overlap with a pointer, so later fields are read from the wrong offset. (The cause is inferred: the
// report has mdspan giving wrong values and illegal addresses until the attribute is removed.)
// BUG: https://github.com/kokkos/mdspan/pull/435
// KIND: wrong-code
// AFFECTS: nvcc >=12.9
// SIGNATURE: {{ld\.global(\.nc)?\.[bus]32\s+%r\d+, \[%rd\d+\+16\]}}
// RUN: %nvcc -std=c++20 -arch=sm_75 -ptx %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

struct Layout {};
struct Accessor {};
struct Policies {
  [[no_unique_address]] Layout layout;
  [[no_unique_address]] Accessor accessor;
};

struct View {
  [[no_unique_address]] int *data;
  [[no_unique_address]] Policies policies;
};

struct Slice {
  View view;
  int length;
};
static_assert(offsetof(Slice, length) == 8);

// CHECK: .entry length(
// CHECK: {{ld(\.global)?(\.nc)?\.[bus]32[[:space:]]+%[a-z0-9]+, \[%[a-z0-9]+\+8\]}}
extern "C" __global__ void length(const Slice *slice, int *out) { *out = slice->length; }
