// The innermost tile of a GEMM on ordinary cores: each thread multiplies a 4 by 8 matrix with an 8 by 4 one.
// LAUNCH: --block 2 rand:f32:64 rand:f32:64 out:f32:32
// EXPECT: arg2 == near(flat(flat(product(rows(a, 8), rows(b, 4)))
//   for a, b in zip(rows(arg0, 32), rows(arg1, 32))), 1e-6, 4)
#include <cutlass/gemm/thread/mma.h>
#include <cutlass/layout/matrix.h>

using Rows = cutlass::layout::RowMajor;
using Mma =
    cutlass::gemm::thread::Mma<cutlass::gemm::GemmShape<4, 4, 8>, float, Rows, float, Rows, float, Rows>;

__global__ void run(const Mma::FragmentA* a, const Mma::FragmentB* b, Mma::FragmentC* out) {
  Mma::FragmentC zero;
  zero.clear();
  Mma()(out[threadIdx.x], a[threadIdx.x], b[threadIdx.x], zero);
}
