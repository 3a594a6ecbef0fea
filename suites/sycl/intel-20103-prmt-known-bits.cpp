// The known bits of a byte permute were taken from its 8-bit lanes as if they were 32 bits wide, so
// live bytes folded to zero: this kernel stored the constant 30 whatever it read.
// BUG: https://github.com/intel/llvm/issues/20103
// KIND: wrong-code
// AFFECTS: dpcpp >=2025.3
// SIGNATURE: arg1: 30{{\b}}
// SIGNATURE: Illegal bit extraction
// RUN: %sycl -fsycl-device-only -fsycl-targets=nvptx64-nvidia-cuda -nocudalib \
// RUN:   -Xsycl-target-backend --cuda-gpu-arch=sm_90 -O3 -fwrapv %s -o %t.bc
// RUN: %clang_cc1 -triple nvptx64-nvidia-cuda -fsycl-is-device -target-cpu sm_90 \
// RUN:   -target-feature +ptx80 -O3 -S -x ir %t.bc -o %t.ptx
// RUN: ptxas -arch=sm_90 %t.ptx -o %t.cubin
// RUN: %assay exec %t.ptx --device ptx-sim \
// RUN:   --kernel _ZTS11spread_byte buf:i8:1,2,3,4 out:u32:1 | FileCheck %s

// (0x00020002 + 240) / 8.
// CHECK: arg1: 16414{{$}}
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
