// Inverts a matrix that an expression template has made, and so solves four equations.
// LAUNCH: --block 8 rand:f64:128 rand:f64:32 out:f64:32
// EXPECT: flat([y + 5 * x[i] for i, (y,) in enumerate(product(rows(m, 4), rows(x, 1)))]
//   for m, x in zip(rows(arg0, 16), rows(arg2, 4))) == near(arg1, 1e-13, 1)
#include <Eigen/Core>
#include <Eigen/LU>

using Matrix = Eigen::Matrix<double, 4, 4, Eigen::RowMajor>;

__global__ void run(const double* matrices, const double* sides, double* out) {
  const Matrix dominant = Eigen::Map<const Matrix>(matrices + 16 * threadIdx.x) + 5 * Matrix::Identity();
  Eigen::Map<Eigen::Vector4d>(out + 4 * threadIdx.x) =
      dominant.inverse() * Eigen::Map<const Eigen::Vector4d>(sides + 4 * threadIdx.x);
}
