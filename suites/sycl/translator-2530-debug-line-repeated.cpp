// The translator kept its current DebugLine past the end of a block, and wrote that instruction again,
// with the same result id, in the next.
// BUG: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/pull/2530
// KIND: invalid-output
// AFFECTS: dpcpp >=2024 <2025
// SIGNATURE: {{Id \d+ is defined more than once}}
// BREAKS: kernels/(nonbonded|vertex)/sycl-spir64-O2-g
// REQUIRES: dpcpp-2024+
// RUN: %sycl -fsycl-device-only -fsycl-device-obj=spirv -O2 -g %s -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK: OpExtInstImport "NonSemantic.Shader.DebugInfo
// CHECK: OpBranchConditional
__attribute__((sycl_device)) int pick(const int *in) { return in[0] > 0 && in[1] > 0 ? in[2] : in[3]; }
