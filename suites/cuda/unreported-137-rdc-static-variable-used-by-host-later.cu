// With -fgpu-rdc, a static device variable gets a unique name once the host uses it. A kernel that came
// before that use kept the old name, which nothing defines. (The cause is inferred from the output.)
// BUG: unreported
// KIND: invalid-output
// AFFECTS: llvm >=13, dpcpp
// SIGNATURE: Undefined reference to '_ZL5table'
// NOTE: Before LLVM 15 the unique name has dots, at which ptxas stops first.
// REQUIRES: llvm-15+
// RUN: %cuda --offload-arch=sm_75 -fgpu-rdc -O2 -S %s -o %t.ptx
// RUN: ptxas -c -arch=sm_75 %t.ptx -o %t.o
// RUN: nvlink -arch=sm_75 %t.o -o %t.cubin
// RUN: FileCheck %s < %t.ptx

static __attribute__((constant)) unsigned table[4];

// CHECK: ld.const
extern "C" __attribute__((global)) void look_up(unsigned *out) { *out = table[1]; }

const void *table_for_the_host() { return table; }
