// The known bits of a byte permute were taken from its 8-bit lanes as if they were 32 bits wide, so
// live bytes folded to zero: this kernel stored the constant 30 whatever it read.
// BUG: https://github.com/intel/llvm/issues/20103
// KIND: wrong-code
// AFFECTS: dpcpp >=2025.3
// SIGNATURE: {{st\.global\.[bu]32\s+\[%rd\d+\], 30;}}
// SIGNATURE: Illegal bit extraction
// RUN: %sycl -fsycl-device-only -fsycl-targets=nvptx64-nvidia-cuda -nocudalib \
// RUN:   -Xsycl-target-backend --cuda-gpu-arch=sm_90 -O3 -fwrapv %s -o %t.bc
// RUN: %clang_cc1 -triple nvptx64-nvidia-cuda -fsycl-is-device -target-cpu sm_90 \
// RUN:   -target-feature +ptx80 -O3 -S -x ir %t.bc -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_90 %t.ptx -o %t.cubin

// The result depends on the input, so the kernel must load it.
// CHECK: .entry {{.*}}spread_byte
// CHECK: {{ld(\.global)?(\.nc)?(\.v[24])?\.[bus](8|16|32)}}
// CHECK: {{st(\.global)?\.[bus]32[[:space:]]+\[[^]]+\], %}}
#include <sycl/sycl.hpp>

using Bytes = signed char __attribute__((ext_vector_type(4)));
class spread_byte;

void launch(sycl::queue &q, const Bytes *in, unsigned *out) {
  q.single_task<spread_byte>([=] {
    Bytes zero = 0;
    Bytes spread = __builtin_shufflevector(in[0], zero, 1, 4, 1, 5);
    out[0] = (sycl::bit_cast<unsigned>(spread) + 240u) >> 3;
  });
}
