// A local table of the addresses of shared variables became a constant vector, which LDS lowering
// skipped, so stores through it went to second copies. (The cause is inferred from the output.)
// BUG: unreported
// KIND: wrong-code
// AFFECTS: llvm >=13 <15, llvm >=17 <18
// SIGNATURE: .group_segment_fixed_size: 24
// RUN: %hip --offload-arch=gfx906 -O2 -emit-llvm -c %s -o %t.bc
// RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O2 -filetype=obj %t.bc -o %t.o
// RUN: llvm-readelf --notes %t.o | FileCheck %s

// Each of the three variables is allocated once.
// CHECK: .group_segment_fixed_size: 12{{$}}
// CHECK: .name: {{.*}}route
__attribute__((global)) void route(int i, int *out) {
  __attribute__((shared)) int a, b, c;
  a = b = c = 0;
  int *slots[] = {&a, &b, &c, &a, &b, &c};
  *slots[i] = i;
  *out = a + b + c;
}
