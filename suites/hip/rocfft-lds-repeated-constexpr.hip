// A call passed the same constant, a GEP of an address-space cast of an LDS array, three times. LDS
// lowering expanded it once for each use, the later times from operands that it had already replaced.
// (The cause is inferred from the stack trace.) The bug seems never to have reached a release.
// BUG: unknown
// KIND: crash
// AFFECTS: none
// SIGNATURE: cast<Ty>() argument of incompatible type!
// SIGNATURE-AND: PointerType
// SIGNATURE-AND: {{replaceConstantUsesInFunction|AMDGPULowerModuleLDS|Lower uses of LDS|lower-module-lds}}
// RUN: %hip --offload-arch=gfx906 -O3 -S -emit-llvm %s -o %t.ll
// RUN: FileCheck %s --check-prefix=SHAPE < %t.ll
// RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O3 -filetype=obj %t.ll -o %t.o
// RUN: llvm-readelf --notes %t.o | FileCheck %s

// The back end is handed the constant three times.
// SHAPE: call {{.*}}@butterfly({{.*}}@stage{{.*}}@stage{{.*}}@stage
//
// The array is allocated once: 100 elements of 16 bytes.
// CHECK: .group_segment_fixed_size: 1600{{$}}
// CHECK: .name: in_place_pass
typedef double Complex __attribute__((ext_vector_type(2)));

__attribute__((shared)) Complex stage[100];

extern "C" __attribute__((device)) void butterfly(Complex *in, Complex *out, Complex *scratch);

extern "C" __attribute__((global)) void in_place_pass() { butterfly(stage, stage, stage); }
