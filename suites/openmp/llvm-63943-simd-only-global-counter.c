// With -fopenmp-simd no region is outlined, yet a global loop counter is looked up among the region's
// captures. (The cause is inferred from the report's trace.)
// BUG: https://github.com/llvm/llvm-project/issues/63943
// KIND: crash
// AFFECTS: llvm, dpcpp
// SIGNATURE: Generating code for declaration 'clear_rows'
// SIGNATURE-AND: {{Segmentation fault|exit code 139}}
// SIGNATURE: {{UNREACHABLE executed at .*CGOpenMPRuntime\.cpp}}
// REQUIRES: host
// UNSUPPORTED: dpcpp && !dpcpp-2024+
// NOTE: DPC++ 2022 fails the control for clang, so its crash here would prove nothing.
// RUN: %clang -fopenmp-simd -c %s -o %t.o
// RUN: llvm-readelf --symbols %t.o | FileCheck %s

// CHECK: FUNC {{.*}} clear_rows
long row;
void clear_rows(float *m, long rows) {
#pragma omp target teams distribute map(from : m[0:rows])
  for (row = 0; row < rows; ++row)
    m[row] = 0;
}
