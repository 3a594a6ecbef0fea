// The eigenvalues of M M^T in closed form. Their sum is its trace, and that of their squares its squared norm.
// LAUNCH: --block 8 rand:f64:72 out:f64:24
// EXPECT: map(sum, rows(arg1, 3)) == near((sum(x * x for x in m) for m in rows(arg0, 9)), 1e-12)
// EXPECT: (sum(x * x for x in values) for values in rows(arg1, 3)) == near((sum(x * x for x in
//   flat(product(rows(m, 3), list(zip(*rows(m, 3)))))) for m in rows(arg0, 9)), 1e-12)
// EXPECT: rows(arg1, 3) == map(sorted, rows(arg1, 3))
#include <Eigen/Core>
#include <Eigen/Eigenvalues>

__global__ void run(const double* in, double* out) {
  const Eigen::Map<const Eigen::Matrix3d> factor(in + 9 * threadIdx.x);
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
  solver.computeDirect(factor * factor.transpose());
  Eigen::Map<Eigen::Vector3d>(out + 3 * threadIdx.x) = solver.eigenvalues();
}
