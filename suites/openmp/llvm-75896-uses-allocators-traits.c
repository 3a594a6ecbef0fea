// On a GPU, an allocator of a uses_allocators clause with traits is looked up among captured variables
// where there is no record of captures.
// BUG: https://github.com/llvm/llvm-project/issues/75896
// KIND: crash
// AFFECTS: llvm, dpcpp
// SIGNATURE: Segmentation fault
// SIGNATURE-AND: {{(LLVM IR generation of|Generating code for) declaration 'scratch'}}
// REQUIRES: host, llvm-17+
// RUN: %clang_cc1 -triple x86_64-unknown-linux-gnu -fopenmp -fopenmp-version=50 \
// RUN:   -fopenmp-targets=nvptx64-nvidia-cuda -emit-llvm-bc %s -o %t.host.bc
// RUN: %clang_cc1 -triple nvptx64-nvidia-cuda -aux-triple x86_64-unknown-linux-gnu -target-cpu sm_75 \
// RUN:   -target-feature +ptx70 -fopenmp -fopenmp-version=50 -fopenmp-is-device \
// RUN:   -fopenmp-host-ir-file-path %t.host.bc -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -c -arch=sm_75 %t.ptx -o %t.cubin

// What the clause needs of omp.h.
typedef enum omp_allocator_handle_t {
  omp_null_allocator, omp_default_mem_alloc, omp_large_cap_mem_alloc, omp_const_mem_alloc,
  omp_high_bw_mem_alloc, omp_low_lat_mem_alloc, omp_cgroup_mem_alloc, omp_pteam_mem_alloc,
  omp_thread_mem_alloc, last_allocator = __UINTPTR_MAX__
} omp_allocator_handle_t;
typedef struct { int key; __UINTPTR_TYPE__ value; } omp_alloctrait_t;
void *omp_alloc(__SIZE_TYPE__, omp_allocator_handle_t);

// CHECK: .entry __omp_offloading_{{.*}}scratch
// CHECK: omp_alloc
void scratch(void) {
  const omp_alloctrait_t wants[1] = {{2, 64}};
  omp_allocator_handle_t pool;
#pragma omp target uses_allocators(pool(wants))
  omp_alloc(128, pool);
}
