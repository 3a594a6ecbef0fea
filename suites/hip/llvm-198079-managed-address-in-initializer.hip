// The address of a managed variable counted as a constant, so it ended up in a constant initialiser,
// where it cannot be replaced by the load that it needs.
// BUG: https://github.com/llvm/llvm-project/issues/198079
// KIND: crash
// AFFECTS: llvm, dpcpp
// SIGNATURE: Segmentation fault
// SIGNATURE-AND: Per-file LLVM IR generation
// REQUIRES: host, llvm-13+
// RUN: %clang -x hip --cuda-host-only -nogpuinc -nogpulib --offload-arch=gfx906 -c %s -o %t.o
// RUN: llvm-readelf --symbols %t.o | FileCheck %s

// CHECK: FUNC {{.*}}statistic
__attribute__((managed)) int hits, misses;

int statistic(int which) {
  int *all[] = {&hits, &misses};
  return *all[which];
}
