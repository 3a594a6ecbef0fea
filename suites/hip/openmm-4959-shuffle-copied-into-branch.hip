// A loop whose condition reads another lane was split into two nested loops, one for each arm of the divergent
// branch in its body. The lanes of one arm then waited for ever on a lane that was idle in the other. (The cause
// is inferred from the optimised IR.)
// BUG: https://github.com/openmm/openmm/pull/4959
// KIND: wrong-code
// AFFECTS: llvm >=20 <21
// SIGNATURE: the step limit of 100000 instructions in a block was reached
// BREAKS: conformance/control/hip-.*-opt-.*/loop-steered-by-shuffle\..*
// RUN: %hip --offload-arch=gfx906 -O3 -emit-llvm -c %s -o %t.bc
// RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O3 -filetype=obj %t.bc -o %t.o
// RUN: %assay exec %t.o --device amdgpu-sim:100000 --kernel slide --block 4 \
// RUN:   buf:i32:1,2,3,4,5,6 i32:6 i32:99 i32:8 zero:i32:4 | FileCheck %s

// The lanes hold 1 2 3 4 for five steps and 5 6 99 99 for four, whose ages add up to 10 + 6.
// CHECK: arg4: 41 50 427 432{{$}}
extern "C" __attribute__((global)) void slide(const int *keys, int count, int padding, int last, int *sums) {
  const int lane = __builtin_amdgcn_workitem_id_x();
  int key = -1, window = 0, age = 0;
  for (int step = 0; step <= last; ++step) {
    while (__builtin_amdgcn_ds_bpermute(3 * 4, key) < step) {  // The key of lane 3.
      if (window + lane < count)
        key = keys[window + lane];
      else
        key = padding;
      window += 4;
      age = 0;
    }
    sums[lane] += key + age++;
  }
}
