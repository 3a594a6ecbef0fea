// NVPTX's back end splits a constant from an array index, and the byte-wise address that results kept
// Intel's own aliasing annotation, which the verifier rejects there. (Inferred from what triggers it.)
// BUG: unreported
// KIND: crash
// AFFECTS: dpcpp >=2024 <2025
// SIGNATURE: GEP has !intel-tbaa annotation but its "shape" is unexpected!
// SIGNATURE-AND: Broken function found
// BREAKS: kernels/(reduce|sort|vertex)/sycl-nvptx-sm_90-O3
// REQUIRES: dpcpp-2024+
// RUN: %sycl -fsycl-device-only -fsycl-targets=nvptx64-nvidia-cuda -nocudalib -O3 %s -o %t.bc
// RUN: %clang_cc1 -triple nvptx64-nvidia-cuda -fsycl-is-device -target-cpu sm_90 -target-feature +ptx80 \
// RUN:   -O3 -S -x ir %t.bc -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -c -arch=sm_90 %t.ptx -o %t.cubin

struct Bytes {
  signed char of[128];
};

// CHECK-COUNT-2: ld.{{[sub]}}8
// CHECK: st.{{[sub]}}8
__attribute__((sycl_device)) void fold(Bytes *bytes, long i) { bytes->of[i] += bytes->of[i + 64]; }
