// The eigenvalues of M M^T in closed form, and its eigenvectors. Those have length 1, and it only stretches them.
// LAUNCH: --block 8 rand:f64:72 out:f64:24 out:f64:72
// EXPECT: map(sum, rows(arg1, 3)) == near((sum(x * x for x in m) for m in rows(arg0, 9)), 1e-12)
// EXPECT: (hypot(*vector) for vector in rows(arg2, 3)) == near([1] * 24, 1e-12)
// EXPECT: (x * arg1[at // 3] for at, x in enumerate(arg2)) == near(flat(flat(product(rows(vectors, 3),
//   product(list(zip(*rows(m, 3))), rows(m, 3)))) for m, vectors in zip(rows(arg0, 9), rows(arg2, 9))), 1e-9, 1)
// EXPECT: rows(arg1, 3) == map(sorted, rows(arg1, 3))
#include <Eigen/Core>
#include <Eigen/Eigenvalues>

__global__ void run(const double* in, double* out, double* vectors) {
  const Eigen::Map<const Eigen::Matrix3d> factor(in + 9 * threadIdx.x);
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
  solver.computeDirect(factor * factor.transpose());
  Eigen::Map<Eigen::Vector3d>(out + 3 * threadIdx.x) = solver.eigenvalues();
  Eigen::Map<Eigen::Matrix3d>(vectors + 9 * threadIdx.x) = solver.eigenvectors();
}
