// With -fgpu-rdc, a kernel instantiated for a type in an anonymous namespace became a weak symbol
// with the same name in every file, so the linker took different kernels for one.
// BUG: https://github.com/llvm/llvm-project/issues/54560
// KIND: invalid-output
// AFFECTS: llvm <14
// SIGNATURE: Duplicate weak parameter bank for '_Z5firstIN12_GLOBAL__N_13RowEEvT_Pi' is not the same size
// RUN: %cuda --offload-arch=sm_75 -fgpu-rdc -O2 -DWIDTH=2 -S %s -o %t.2.ptx
// RUN: %cuda --offload-arch=sm_75 -fgpu-rdc -O2 -DWIDTH=4 -S %s -o %t.4.ptx
// RUN: ptxas -c -arch=sm_75 %t.2.ptx -o %t.2.cubin
// RUN: ptxas -c -arch=sm_75 %t.4.ptx -o %t.4.cubin
// RUN: nvlink -arch=sm_75 %t.2.cubin %t.4.cubin -o %t.cubin
// RUN: llvm-readelf --symbols %t.cubin | FileCheck %s

// Both kernels survive the link.
// CHECK-COUNT-2: FUNC {{.*}} _Z5first
namespace {
struct Row {
  int cells[WIDTH];
};
} // namespace

template <class T> __attribute__((global)) void first(T row, int *out) { *out = row.cells[0]; }

extern "C" int cudaConfigureCall(int grid, int block, unsigned long shared = 0, void *stream = 0);
void launch(int *out) { first<<<1, 1>>>(Row(), out); }
