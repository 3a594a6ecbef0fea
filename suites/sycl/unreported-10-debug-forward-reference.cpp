// A class and its members name each other in the debug information. The translator writes that cycle
// with plain OpExtInst, which may not refer forward in a NonSemantic set.
// BUG: unreported
// KIND: invalid-output
// AFFECTS: dpcpp >=2024
// SIGNATURE: {{ID '\d+\[%\d+\]' has not been defined\s+%\d+ = OpExtInst %void %\d+ \d+ }}
// BREAKS: kernels/(fft|reduce)/sycl-spir64-O2-g
// BREAKS: kernels/(nonbonded|vertex)/sycl-spir64-O2-g on dpcpp >=2025
// NOTE: The rule, and the way around it: https://github.com/KhronosGroup/SPIRV-Registry/issues/203
// REQUIRES: dpcpp-2024+
// RUN: %sycl -fsycl-device-only -fsycl-device-obj=spirv -O2 -g %s -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK-DAG: OpString "Counter"
// CHECK-DAG: OpString "next"
struct Counter {
  int count;
  int next() { return ++count; }
};

__attribute__((sycl_device)) int advance(Counter *counter) { return counter->next(); }
