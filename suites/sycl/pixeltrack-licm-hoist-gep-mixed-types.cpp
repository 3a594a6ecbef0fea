// To hoist the invariant half of an address out of a loop, LICM swapped two GEPs of different element
// types, which typed pointers forbid. (The cause is inferred from the stack trace.) No release has
// both this transform, new in 17, and typed pointers, gone in 17.
// BUG: unknown
// KIND: crash
// AFFECTS: none
// SIGNATURE: isOpaqueOrPointeeTypeMatches(PointeeType)
// SIGNATURE-AND: {{hoistGEP|Running pass .(licm|LICM|Loop Invariant Code Motion)}}
// REQUIRES: llvm-17+
// RUN: %sycl -fsycl-device-only -fsycl-targets=spir64_x86_64 -O2 -g %s -o %t.debug.bc
// RUN: %llvm-link %t.debug.bc -o %t.verified.bc
// NOTE: The output is read from a second compile: with -g, these translators write invalid SPIR-V.
// RUN: %sycl -fsycl-device-only -fsycl-targets=spir64_x86_64 -O2 -fno-fast-math \
// RUN:   -fno-discard-value-names %s -o %t.bc
// RUN: %llvm-spirv %t.bc -o %t.spv
// NOTE: The translator of 2024 decorates an addition twice, which is invalid and beside the point.
// RUN: %if dpcpp-2025+ %{ spirv-val %t.spv %} %else %{ %llvm-link %t.bc -o %t.verified.bc %}
// RUN: spirv-dis %t.spv | FileCheck %s

// LICM gives this name to the half that it hoists.
// CHECK: %invariant_gep = Op{{(InBounds)?}}PtrAccessChain
// CHECK: OpPhi
// CHECK: %invariant_gep
#include <sycl/sycl.hpp>

struct Track {
  float z, variance;
};

void sum_field(sycl::queue &queue, const Track *tracks, long count, long field, float *out) {
  queue.single_task([=] {
    float sum = 0;
    for (long i = 0; i < count; ++i) sum += reinterpret_cast<const float *>(tracks + i)[field];
    *out = sum;
  });
}
