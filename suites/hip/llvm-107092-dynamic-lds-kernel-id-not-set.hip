// A function finds dynamic LDS in a table indexed by its kernel's id, but the kernel kept the
// attribute that says no id is needed, and passed none. The lookup used an unset register.
// BUG: https://github.com/llvm/llvm-project/pull/107092
// KIND: wrong-code
// AFFECTS: llvm >=19 <20
// SIGNATURE: s_load_dword {{.*}}: the address is poison
// BREAKS: conformance/memory/hip-.*-opt-.*/shared\.dynamic\.direct(-direct)?\..*
// RUN: %hip --offload-arch=gfx90a -O2 -emit-llvm -c %s -o %t.bc
// RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 -filetype=obj %t.bc -o %t.o
// RUN: %assay exec %t.o --device amdgpu-sim \
// RUN:   --kernel run --shared 32 i32:7 out:i32:1 | FileCheck %s

extern __attribute__((shared)) int pool[];

__attribute__((device)) __attribute__((noinline)) void put(int i) { pool[i] = i; }
__attribute__((device)) __attribute__((noinline)) int get(int i) { return pool[i]; }

// The pool keeps what was put in it.
// CHECK: arg1: 7{{$}}
extern "C" __attribute__((global)) void run(int i, int *out) {
  put(i);
  *out = get(i);
}
