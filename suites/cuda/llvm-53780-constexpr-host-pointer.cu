// A constexpr static member was implicitly made a device constant, then refused because it points to a
// host variable. (The cause is inferred from the message.)
// BUG: https://github.com/llvm/llvm-project/issues/53780
// KIND: rejects-valid
// AFFECTS: llvm >=14 <15
// SIGNATURE: dynamic initialization is not supported for
// RUN: %cuda --offload-arch=sm_75 -std=c++17 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

int host_limits[2] = {1, 9};
struct Traits { static constexpr int *limits = host_limits; };

// CHECK: .entry unrelated(
extern "C" __attribute__((global)) void unrelated() {}
