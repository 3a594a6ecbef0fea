// A function finds dynamic LDS in a table indexed by its kernel's id, but the kernel kept the
// attribute that says no id is needed, and passed none.
// BUG: https://github.com/llvm/llvm-project/pull/107092
// KIND: wrong-code
// AFFECTS: llvm >=19 <20
// SIGNATURE: llvm.amdgcn.dynlds.offset.table
// SIGNATURE-AND: {{s_mov_b32 s\d+, s15|s_ashr_i32 s\d+, s15}}
// RUN: %hip --offload-arch=gfx90a -O2 -S %s -o %t.s
// RUN: FileCheck %s < %t.s
// RUN: if grep -q dynlds.offset.table %t.s; then FileCheck %s --check-prefix=TABLE < %t.s; fi

extern __attribute__((shared)) int pool[];

extern "C" __attribute__((device)) __attribute__((noinline)) void put(int i) { pool[i] = i; }

// CHECK: ds_write_b32
// CHECK: .amdhsa_kernel run
// If the address is looked up in a table, the kernel must pass its index, which the ABI puts in s15.
// TABLE: {{^}}run:
// TABLE: {{s_movk?_[bi]32 s15, (0x)?0}}
// TABLE: s_swappc_b64
extern "C" __attribute__((global)) void run(int i) { put(i); }
