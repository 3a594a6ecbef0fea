// The length of an array section in a reduction is not captured for the functions that combine results
// on a GPU, which then use a value of another function.
// BUG: https://github.com/llvm/llvm-project/issues/65138
// KIND: crash
// AFFECTS: llvm, dpcpp
// SIGNATURE: Referring to an instruction in another function!
// SIGNATURE: Segmentation fault
// SIGNATURE-AND: emitReduction
// REQUIRES: host, amdgpu
// RUN: %clang_cc1 -triple x86_64-unknown-linux-gnu -fopenmp -fopenmp-targets=amdgcn-amd-amdhsa \
// RUN:   -emit-llvm-bc %s -o %t.host.bc
// RUN: if %clang_cc1 -triple amdgcn-amd-amdhsa -aux-triple x86_64-unknown-linux-gnu -target-cpu gfx906 \
// RUN:   -fopenmp -fopenmp-is-device -fopenmp-host-ir-file-path %t.host.bc -S %s -o %t.s 2> %t.err; \
// RUN:   then FileCheck %s < %t.s; \
// RUN:   else FileCheck %s --check-prefix=REFUSED \
// RUN:   --implicit-check-not='{{Stack dump|in backend}}' < %t.err; fi

// The compiler either emits the kernel, or refuses the clause at its line.
// CHECK: .amdhsa_kernel __omp_offloading_{{.*}}histogram
// REFUSED: .c:[[@LINE+2]]:{{[0-9]+}}: error:
void histogram(int *bins, int nbins, int n) {
#pragma omp target teams distribute parallel for reduction(+ : bins[0:nbins])
  for (int k = 0; k < n; ++k)
    bins[k % nbins] += 1;
}
