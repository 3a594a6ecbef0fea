// The front end takes the address of a shared variable for a constant and puts it in a static
// initialiser, which the back end cannot emit.
// BUG: https://github.com/llvm/llvm-project/issues/198078
// KIND: crash
// AFFECTS: llvm, dpcpp
// SIGNATURE: {{(?m)[Uu]nsupported expression in static initializer: *(addrspacecast|$)}}
// REQUIRES: llvm-13+
// NOTE: LLVM 12 takes any static local for a host variable.
// RUN: if %hip --offload-arch=gfx906 -O0 -emit-llvm -c %s -o %t.bc 2> %t.err; \
// RUN:   then %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O0 -filetype=obj %t.bc -o %t.o && \
// RUN:   llvm-readelf --notes %t.o | FileCheck %s; \
// RUN:   else FileCheck %s --check-prefix=REFUSED \
// RUN:   --implicit-check-not='{{Stack dump|in backend}}' < %t.err; fi

// The pointer is either initialised at run time, or refused by the front end at its line.
// CHECK: .name: run
extern "C" __attribute__((global)) void run(int *out) {
  __attribute__((shared)) int cell;
  // REFUSED: .hip:[[@LINE+1]]:{{[0-9]+}}: error:
  static int *remembered = &cell;
  *remembered = 1;
  *out = cell;
}
