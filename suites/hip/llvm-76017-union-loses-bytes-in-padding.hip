// A union has the IR type of one of its members. Returned as a value of that type, it lost the bytes of
// its other members that lie in this one's padding: here six of eight.
// BUG: https://github.com/llvm/llvm-project/issues/76017
// KIND: wrong-code
// AFFECTS: llvm, dpcpp
// SIGNATURE: arg1: 52719{{\b}}
// RUN: %hip --offload-arch=gfx906 -O2 -emit-llvm -c %s -o %t.bc
// RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O2 -filetype=obj %t.bc -o %t.o
// RUN: %assay exec %t.o --device amdgpu-sim --kernel run i64:0x0123456789ABCDEF out:i64:1 | FileCheck %s

union Item {
  struct { short small; double wide; } pair;
  long long whole;
};

__attribute__((device)) __attribute__((noinline)) Item pack(long long value) {
  Item item;
  item.whole = value;
  return item;
}

// CHECK: arg1: 81985529216486895{{$}}
extern "C" __attribute__((global)) void run(long long value, long long *out) { *out = pack(value).whole; }
