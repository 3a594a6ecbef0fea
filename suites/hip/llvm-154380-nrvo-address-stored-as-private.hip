// The address of a named return value stayed in the private address space, so 32 bits were stored
// where a generic pointer belongs.
// BUG: https://github.com/llvm/llvm-project/pull/154380
// KIND: wrong-code
// AFFECTS: llvm >=21 <22, dpcpp >=2025
// SIGNATURE: flat_store_dword v
// RUN: %hip --offload-arch=gfx906 -O2 -emit-llvm -c %s -o %t.bc
// RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O2 -filetype=obj %t.bc -o %t.o
// RUN: llvm-objdump -d %t.o | FileCheck %s

struct Frame {
  int v[24];
  __attribute__((device)) Frame() {}
  __attribute__((device)) Frame(const Frame &) {}
};

// A generic pointer has 64 bits, whether they are stored at once or in halves.
// CHECK: open_frame{{.*}}>:
// CHECK: {{flat_store_dwordx2|flat_store_dword .* offset:4}}
__attribute__((device)) __attribute__((used)) Frame open_frame(Frame **seen) {
  Frame f;
  *seen = &f;
  return f;
}
