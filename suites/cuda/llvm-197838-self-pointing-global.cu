// Globals are printed after those that they refer to, and one that points to itself was taken for a
// cycle that cannot be ordered.
// BUG: https://github.com/llvm/llvm-project/pull/197838
// KIND: crash
// AFFECTS: llvm, dpcpp
// SIGNATURE: Circular dependency found in global variable set
// RUN: %cuda --offload-arch=sm_75 -O2 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

// CHECK: .global {{.*}}head{{.*}} = {{.*}}head
struct Ring { Ring *next; int count; };
__attribute__((device)) Ring head = {&head, 0};
