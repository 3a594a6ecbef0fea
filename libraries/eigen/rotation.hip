// Rotates points about the z axis by way of two quaternions, each for half of the angle.
// LAUNCH: --block 16 rand:f32:48 rand:f32:16:-3..3 out:f32:48
// EXPECT: arg2 == near(flat((x * cos(t) - y * sin(t), x * sin(t) + y * cos(t), z)
//   for (x, y, z), t in zip(rows(arg0, 3), arg1)), 2e-6, 1)
#include <hip/hip_runtime.h>

#include <Eigen/Geometry>

__global__ void run(const float* points, const float* angles, float* out) {
  const Eigen::Quaternionf half(Eigen::AngleAxisf(angles[threadIdx.x] / 2, Eigen::Vector3f::UnitZ()));
  Eigen::Map<Eigen::Vector3f>(out + 3 * threadIdx.x) =
      (half * half).toRotationMatrix() * Eigen::Map<const Eigen::Vector3f>(points + 3 * threadIdx.x);
}
