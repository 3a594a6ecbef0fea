// A constant part of an address was folded into the offset of a flat load. The hardware chooses the memory
// by the register alone, which then pointed just below the LDS.
// BUG: https://github.com/ROCm/legacy-rocm-build/issues/4389
// KIND: wrong-code
// AFFECTS: llvm <22, dpcpp
// SIGNATURE: flat_load_dword {{.*}} offset:{{\d+}}: out of bounds
// BREAKS: conformance/memory/hip-.*/load-from-end\.flat-(shared|private)\..*
// RUN: %hip --offload-arch=gfx906 -O2 -emit-llvm -c %s -o %t.bc
// RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O2 -filetype=obj %t.bc -o %t.o
// RUN: %assay exec %t.o --device amdgpu-sim --kernel from_end --block 4 \
// RUN:   buf:i32:10,20,30,40 i32:1 i32:3 out:i32:1 | FileCheck %s

// Three places before the last of four is the first.
// CHECK: arg3: 10{{$}}
extern "C" __attribute__((global)) void from_end(int *row, int use_cache, int back, int *out) {
  __attribute__((shared)) int cache[4];
  const int lane = __builtin_amdgcn_workitem_id_x();
  cache[lane] = row[lane];
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
  __builtin_amdgcn_s_barrier();
  const int *source = use_cache ? cache : row;
  if (lane == 0) *out = source[3 - back];
}
