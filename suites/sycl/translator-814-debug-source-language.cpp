// The translator copied the DWARF code of the language, 33 for C++14, into DebugCompilationUnit,
// whose operand is SPIR-V's own, much shorter, list of languages.
// BUG: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/pull/814
// KIND: invalid-output
// AFFECTS: dpcpp <2025
// SIGNATURE: Invalid source language operand: 33
// NOTE: Not validated, because of translator-3247-debug-function-declaration: spirv-dis finds the fault.
// NOTE: Earlier translators import the debug instructions under a name that spirv-dis does not know.
// REQUIRES: dpcpp-2024+
// SIGNATURE: Invalid source language operand: 21
// BREAKS: kernels/(fft|mathlib|nonbonded|vertex)/llvm-spirv-O2-g on dpcpp >=2024 <2025
// RUN: %sycl -fsycl-device-only -O2 -g %s -o %t.bc
// RUN: %llvm-spirv %t.bc -o %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK: DebugCompilationUnit {{.*}} {{(Unknown|OpenCL_CPP|CPP_for_OpenCL|SYCL)$}}
__attribute__((sycl_device)) int next(int i) { return i + 1; }
