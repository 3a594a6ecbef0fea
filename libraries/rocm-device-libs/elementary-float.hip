// Functions of floats. The large angles take the long path of the sine's argument reduction.
// LAUNCH: --block 64 rand:f32:64:0.01..20 out:f32:320
// EXPECT: arg1 == near(flat((sin(x * 2**30), exp(x), log1p(x), x**2.5, atan2(x, -3))
//   for x in (rounded(x, "f") for x in arg0)), 5e-7)
#include <hip/hip_runtime.h>

__global__ void run(const float* in, float (*out)[5]) {
  const float x = in[threadIdx.x];
  float* own = out[threadIdx.x];
  own[0] = sinf(x * 0x1p30f);
  own[1] = expf(x);
  own[2] = log1pf(x);
  own[3] = powf(x, 2.5f);
  own[4] = atan2f(x, -3);
}
