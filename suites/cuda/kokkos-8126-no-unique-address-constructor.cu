// cicc crashes on a constructor that copies a struct made only of empty [[no_unique_address]] members.
// (The report was closed by dropping the attribute from mdspan; this shape is inferred from that.)
// BUG: https://github.com/kokkos/kokkos/issues/8126
// KIND: crash
// AFFECTS: nvcc >=12.9 <13
// SIGNATURE: {{/cicc" .*\n(.*\n)?.*Segmentation fault}}
// SIGNATURE-AND: --error 0x8b --
// RUN: %nvcc --verbose -std=c++20 -arch=sm_75 -ptx %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

struct Layout {};
struct Accessor {};
struct Policies {
  [[no_unique_address]] Layout layout;
  [[no_unique_address]] Accessor accessor;
};

struct View {
  int *data;
  Policies policies;
  __device__ View(int *data, Policies policies) : data(data), policies(policies) {}
};

// CHECK: .entry mark(
// CHECK: {{st(\.global)?\.[bu]32}}
extern "C" __global__ void mark(int *data) { *View(data, Policies()).data = 1; }
