// A switch that picks among shared arrays becomes a global table of their addresses, which are not
// known until a block runs.
// BUG: https://github.com/llvm/llvm-project/issues/219793
// KIND: invalid-output
// AFFECTS: llvm >=20, dpcpp >=2025
// SIGNATURE: Variable used as initial value not in .global or .const state space
// RUN: %cuda --offload-arch=sm_75 -O2 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

// CHECK: .func {{.*}}tile
// CHECK: st.param{{.*}}[func_retval0
__attribute__((shared)) float north[64], east[64], south[64], west[64];
__attribute__((device)) float *tile(unsigned side) {
  switch (side % 4) {
  case 0: return north;
  case 1: return east;
  case 2: return south;
  default: return west;
  }
}
