// Functions of doubles, which the library computes in pairs of doubles. A fused or reordered step spoils them.
// LAUNCH: --block 64 rand:f64:64:0.1..12 out:f64:320
// EXPECT: arg1 == near(flat((erfc(x), gamma(x), cbrt(x), cos(x * 2**60), asinh(x)) for x in arg0), 1e-14)
#include <hip/hip_runtime.h>

__global__ void run(const double* in, double (*out)[5]) {
  const double x = in[threadIdx.x];
  double* own = out[threadIdx.x];
  own[0] = erfc(x);
  own[1] = tgamma(x);
  own[2] = cbrt(x);
  own[3] = cos(x * 0x1p60);
  own[4] = asinh(x);
}
