// A whole GEMM on tensor cores, with three stages of asynchronous copies.
// NOT-EXECUTED: the simulator has no matrix instructions
#include <cutlass/gemm/device/gemm.h>

using cutlass::half_t;
using cutlass::gemm::GemmShape;
using cutlass::layout::ColumnMajor;
using cutlass::layout::RowMajor;
using Gemm = cutlass::gemm::device::Gemm<half_t, RowMajor, half_t, ColumnMajor, float, RowMajor, float,
                                         cutlass::arch::OpClassTensorOp, cutlass::arch::Sm80,
                                         GemmShape<64, 64, 32>, GemmShape<32, 32, 32>, GemmShape<16, 8, 16>>;

cutlass::Status multiply(const Gemm::Arguments& arguments) { return Gemm()(arguments); }
