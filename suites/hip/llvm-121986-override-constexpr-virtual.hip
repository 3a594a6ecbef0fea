// A constexpr virtual function is implicitly for host and device, so a plain host function was not
// taken to override it.
// BUG: https://github.com/llvm/llvm-project/pull/121986
// KIND: rejects-valid
// AFFECTS: llvm <20, dpcpp <2025
// SIGNATURE: non-virtual member function marked 'override' hides virtual member function
// RUN: %hip --offload-arch=gfx906 -std=c++20 -O2 -emit-llvm -c %s -o %t.bc
// RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O2 -filetype=obj %t.bc -o %t.o
// RUN: llvm-readelf --notes %t.o | FileCheck %s

struct Shape { constexpr virtual int sides() const = 0; };
struct Triangle : Shape { int sides() const override { return 3; } };

// CHECK: .name: unrelated
extern "C" __attribute__((global)) void unrelated() {}
