// With -fgpu-rdc, a kernel that the host launches but another file defines is declared in the PTX as
// a .func rather than an .entry, and nvlink refuses the mismatch.
// BUG: https://github.com/llvm/llvm-project/issues/118212
// KIND: invalid-output
// AFFECTS: llvm >=15, dpcpp
// SIGNATURE: {{Function '?fill'? not declared __global__ in all source files}}
// RUN: %cuda --offload-arch=sm_75 -fgpu-rdc -O2 -DDEFINITION -S %s -o %t.kernel.ptx
// RUN: %cuda --offload-arch=sm_75 -fgpu-rdc -O2 -S %s -o %t.launch.ptx
// RUN: ptxas -c -arch=sm_75 %t.kernel.ptx -o %t.kernel.cubin
// RUN: ptxas -c -arch=sm_75 %t.launch.ptx -o %t.launch.cubin
// RUN: nvlink -arch=sm_75 %t.kernel.cubin %t.launch.cubin -o %t.cubin
// RUN: llvm-readelf --symbols %t.cubin | FileCheck %s

// CHECK: FUNC GLOBAL {{.*}} {{[0-9]+}} fill{{$}}
extern "C" __attribute__((global)) void fill(int *out);

#ifdef DEFINITION
extern "C" __attribute__((global)) void fill(int *out) { *out = 1; }
#else
extern "C" int cudaConfigureCall(int grid, int block, unsigned long shared = 0, void *stream = 0);
void launch(int *out) { fill<<<1, 1>>>(out); }
#endif
